ALTER TABLE `documents` ADD `private` integer;--> statement-breakpoint
ALTER TABLE `documents` ADD `removed_by_hand` integer DEFAULT false NOT NULL;