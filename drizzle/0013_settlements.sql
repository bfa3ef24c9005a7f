CREATE TABLE `settlements` (
	`collection_id` text NOT NULL,
	`key` text NOT NULL,
	`pair` text NOT NULL,
	`right_key` text,
	`note` text NOT NULL,
	`name` text NOT NULL,
	`at` integer NOT NULL,
	PRIMARY KEY(`collection_id`, `key`),
	FOREIGN KEY (`collection_id`) REFERENCES `collections`(`id`) ON UPDATE no action ON DELETE no action
);
