CREATE TABLE `verdicts` (
	`key` blob PRIMARY KEY NOT NULL,
	`basis` blob NOT NULL,
	`result` text NOT NULL,
	`stored_at` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `verdicts_by_age` ON `verdicts` (`stored_at`);