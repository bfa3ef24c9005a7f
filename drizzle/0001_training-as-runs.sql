ALTER TABLE `expanders` DROP COLUMN `attempt`;--> statement-breakpoint
ALTER TABLE `expanders` DROP COLUMN `heard_at`;--> statement-breakpoint
INSERT INTO `runs` (`id`, `article_id`, `task`, `brief`, `author`, `status`, `attempt`, `leased_until`, `created_at`)
SELECT lower(hex(randomblob(8))), `collection_id`, '{"kind":"train","loss":"ranking","background":true}',
  '{"topic":"Training"}', '', 'queued', 0, 0, unixepoch() * 1000
FROM `expanders` WHERE `status` IN ('queued', 'running');
