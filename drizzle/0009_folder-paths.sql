CREATE TABLE `folder_paths` (
	`collection_id` text NOT NULL,
	`path` text NOT NULL,
	`folder` text NOT NULL,
	PRIMARY KEY(`collection_id`, `path`),
	FOREIGN KEY (`collection_id`) REFERENCES `collections`(`id`) ON UPDATE no action ON DELETE cascade
);
