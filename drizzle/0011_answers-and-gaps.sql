CREATE TABLE `answer_documents` (
	`answer_id` text NOT NULL,
	`document_id` text NOT NULL,
	PRIMARY KEY(`answer_id`, `document_id`),
	FOREIGN KEY (`answer_id`) REFERENCES `answers`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`document_id`) REFERENCES `documents`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `answers_by_document` ON `answer_documents` (`document_id`);--> statement-breakpoint
CREATE TABLE `answers` (
	`id` text PRIMARY KEY NOT NULL,
	`collection_id` text NOT NULL,
	`key` text NOT NULL,
	`question` text NOT NULL,
	`author` text,
	`answered` integer NOT NULL,
	`created_at` integer NOT NULL,
	`content` text,
	FOREIGN KEY (`collection_id`) REFERENCES `collections`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `answers_by_question` ON `answers` (`collection_id`,`key`);--> statement-breakpoint
CREATE INDEX `answers_by_time` ON `answers` (`created_at`);--> statement-breakpoint
CREATE TABLE `dismissed_questions` (
	`collection_id` text NOT NULL,
	`key` text NOT NULL,
	PRIMARY KEY(`collection_id`, `key`),
	FOREIGN KEY (`collection_id`) REFERENCES `collections`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `listed_questions` (
	`list_id` text NOT NULL,
	`key` text NOT NULL,
	`text` text NOT NULL,
	`times` integer NOT NULL,
	PRIMARY KEY(`list_id`, `key`),
	FOREIGN KEY (`list_id`) REFERENCES `question_lists`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `question_lists` (
	`id` text PRIMARY KEY NOT NULL,
	`collection_id` text NOT NULL,
	`name` text NOT NULL,
	`author` text NOT NULL,
	`created_at` integer NOT NULL,
	FOREIGN KEY (`collection_id`) REFERENCES `collections`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `question_states` (
	`collection_id` text NOT NULL,
	`key` text NOT NULL,
	`status` text NOT NULL,
	`answer_id` text,
	`firmly_refused` integer NOT NULL,
	`checked_at` integer NOT NULL,
	PRIMARY KEY(`collection_id`, `key`),
	FOREIGN KEY (`collection_id`) REFERENCES `collections`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`answer_id`) REFERENCES `answers`(`id`) ON UPDATE no action ON DELETE set null
);
--> statement-breakpoint
CREATE INDEX `states_by_answer` ON `question_states` (`answer_id`);