CREATE TABLE `job_pages` (
	`run_id` text NOT NULL,
	`position` integer NOT NULL,
	`name` text NOT NULL,
	`from_collection_id` text NOT NULL,
	`collection_id` text NOT NULL,
	`contradictions_only` integer NOT NULL,
	`bytes` blob,
	PRIMARY KEY(`run_id`, `position`),
	FOREIGN KEY (`run_id`) REFERENCES `runs`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `verified_pages` (
	`article_id` text PRIMARY KEY NOT NULL,
	`name` text NOT NULL,
	`from_collection_id` text NOT NULL,
	`collection_id` text NOT NULL,
	`contradictions_only` integer NOT NULL,
	`document_id` text,
	`given_at` integer NOT NULL,
	`verified_at` integer NOT NULL,
	`sources_state` text NOT NULL,
	`bytes` blob,
	FOREIGN KEY (`article_id`) REFERENCES `articles`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE UNIQUE INDEX `verified_pages_by_name` ON `verified_pages` (`collection_id`,`from_collection_id`,`name`);--> statement-breakpoint
CREATE TABLE `verified_sentences` (
	`article_id` text NOT NULL,
	`sentence_id` text NOT NULL,
	`line` integer,
	`dismissal_key` text,
	`flags` text NOT NULL,
	`finding` text NOT NULL,
	`quotes` text NOT NULL,
	PRIMARY KEY(`article_id`, `sentence_id`),
	FOREIGN KEY (`article_id`) REFERENCES `articles`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `flagged_sentences` ON `verified_sentences` (`article_id`) WHERE dismissal_key is not null;