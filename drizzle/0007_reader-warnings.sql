ALTER TABLE `documents` ADD `warnings` text DEFAULT '[]' NOT NULL;--> statement-breakpoint
ALTER TABLE `documents` ADD `reader_version` integer DEFAULT 1 NOT NULL;