ALTER TABLE `job_pages` ADD `citations` blob;--> statement-breakpoint
ALTER TABLE `verified_pages` ADD `citations` blob;--> statement-breakpoint
ALTER TABLE `verified_pages` ADD `warnings` text DEFAULT '[]' NOT NULL;