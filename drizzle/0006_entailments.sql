CREATE TABLE `entailments` (
	`key` blob PRIMARY KEY NOT NULL,
	`entails` real NOT NULL,
	`contradicts` real NOT NULL
);
