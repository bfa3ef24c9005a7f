CREATE TABLE `page_pictures` (
	`document_id` text NOT NULL,
	`page` integer NOT NULL,
	`picture` blob NOT NULL,
	PRIMARY KEY(`document_id`, `page`),
	FOREIGN KEY (`document_id`) REFERENCES `documents`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `source_files` (
	`source_id` text NOT NULL,
	`path` text NOT NULL,
	`stamp` text NOT NULL,
	`digest` text NOT NULL,
	`reader` text NOT NULL,
	`includes` text NOT NULL,
	`document_ids` text NOT NULL,
	PRIMARY KEY(`source_id`, `path`),
	FOREIGN KEY (`source_id`) REFERENCES `sources`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `sources` (
	`id` text PRIMARY KEY NOT NULL,
	`collection_id` text NOT NULL,
	`kind` text NOT NULL,
	`address` text NOT NULL,
	`subfolder` text NOT NULL,
	`folder` text NOT NULL,
	`branch` text NOT NULL,
	`include` text NOT NULL,
	`exclude` text NOT NULL,
	`pictures` integer NOT NULL,
	`page_limit` integer NOT NULL,
	`every` text NOT NULL,
	FOREIGN KEY (`collection_id`) REFERENCES `collections`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
ALTER TABLE `documents` ADD `commit` text;