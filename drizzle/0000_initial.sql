CREATE TABLE `articles` (
	`id` text PRIMARY KEY NOT NULL,
	`run_id` text NOT NULL,
	`revision` integer NOT NULL,
	`title` text NOT NULL,
	`saved_at` integer NOT NULL,
	`archived` integer NOT NULL,
	FOREIGN KEY (`run_id`) REFERENCES `runs`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `articles_by_time` ON `articles` (`archived`,`saved_at`);--> statement-breakpoint
CREATE INDEX `articles_by_run` ON `articles` (`run_id`);--> statement-breakpoint
CREATE TABLE `citations` (
	`article_id` text NOT NULL,
	`fact_id` text NOT NULL,
	PRIMARY KEY(`article_id`, `fact_id`),
	FOREIGN KEY (`article_id`) REFERENCES `articles`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`fact_id`) REFERENCES `facts`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `citations_by_fact` ON `citations` (`fact_id`);--> statement-breakpoint
CREATE TABLE `findings` (
	`article_id` text NOT NULL,
	`sentence_id` text NOT NULL,
	`finding` text NOT NULL,
	PRIMARY KEY(`article_id`, `sentence_id`),
	FOREIGN KEY (`article_id`) REFERENCES `articles`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `revisions` (
	`article_id` text NOT NULL,
	`number` integer NOT NULL,
	`title` text NOT NULL,
	`author` text NOT NULL,
	`note` text NOT NULL,
	`saved_at` integer NOT NULL,
	`sections` text NOT NULL,
	`held_back` text NOT NULL,
	PRIMARY KEY(`article_id`, `number`),
	FOREIGN KEY (`article_id`) REFERENCES `articles`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `calls` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`run_id` text NOT NULL,
	`step` text NOT NULL,
	`job` text NOT NULL,
	`kind` text NOT NULL,
	`status` text NOT NULL,
	`model` text NOT NULL,
	`server` text NOT NULL,
	`cut_off` integer NOT NULL,
	`error` text,
	`input_tokens` integer NOT NULL,
	`output_tokens` integer NOT NULL,
	`estimated` integer NOT NULL,
	`cost` real,
	`started_at` integer NOT NULL,
	`milliseconds` integer,
	`instructions` text NOT NULL,
	`input` text NOT NULL,
	`schema` text,
	`reply` text NOT NULL,
	FOREIGN KEY (`run_id`) REFERENCES `runs`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `calls_by_step` ON `calls` (`run_id`,`step`);--> statement-breakpoint
CREATE TABLE `collections` (
	`id` text PRIMARY KEY NOT NULL,
	`name` text NOT NULL,
	`base_url` text,
	`created_at` integer NOT NULL,
	`deleted_at` integer
);
--> statement-breakpoint
CREATE UNIQUE INDEX `collections_name_unique` ON `collections` (`name`);--> statement-breakpoint
CREATE TABLE `documents` (
	`id` text PRIMARY KEY NOT NULL,
	`collection_id` text,
	`source` text NOT NULL,
	`origin` text NOT NULL,
	`version` integer NOT NULL,
	`current` integer NOT NULL,
	`title` text NOT NULL,
	`language` text,
	`content_hash` text NOT NULL,
	`added_at` integer NOT NULL,
	`url` text,
	`folder` text,
	`file` text,
	`outline` text DEFAULT '[]' NOT NULL,
	FOREIGN KEY (`collection_id`) REFERENCES `collections`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `documents_by_origin` ON `documents` (`collection_id`,`origin`,`version`);--> statement-breakpoint
CREATE INDEX `documents_by_folder` ON `documents` (`collection_id`,`current`,`folder`);--> statement-breakpoint
CREATE TABLE `passages` (
	`row` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`id` text NOT NULL,
	`document_id` text NOT NULL,
	`ordinal` integer NOT NULL,
	`headings` text NOT NULL,
	`page` integer,
	`text` text NOT NULL,
	`spans` text NOT NULL,
	`units` text NOT NULL,
	FOREIGN KEY (`document_id`) REFERENCES `documents`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE UNIQUE INDEX `passages_id_unique` ON `passages` (`id`);--> statement-breakpoint
CREATE INDEX `passages_by_document` ON `passages` (`document_id`,`ordinal`);--> statement-breakpoint
CREATE TABLE `facts` (
	`id` text PRIMARY KEY NOT NULL,
	`question_id` text NOT NULL,
	`passage_id` text NOT NULL,
	`ordinal` integer NOT NULL,
	`statement` text NOT NULL,
	`quote` text NOT NULL,
	`start` integer NOT NULL,
	`end` integer NOT NULL,
	FOREIGN KEY (`question_id`,`passage_id`) REFERENCES `retrievals`(`question_id`,`passage_id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `facts_by_retrieval` ON `facts` (`question_id`,`passage_id`);--> statement-breakpoint
CREATE INDEX `facts_by_passage` ON `facts` (`passage_id`,`start`,`end`);--> statement-breakpoint
CREATE TABLE `personas` (
	`run_id` text NOT NULL,
	`id` text NOT NULL,
	`name` text NOT NULL,
	`focus` text NOT NULL,
	PRIMARY KEY(`run_id`, `id`),
	FOREIGN KEY (`run_id`) REFERENCES `runs`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `questions` (
	`id` text PRIMARY KEY NOT NULL,
	`run_id` text NOT NULL,
	`persona_id` text NOT NULL,
	`turn` integer NOT NULL,
	`text` text NOT NULL,
	`queries` text NOT NULL,
	`keywords` text NOT NULL,
	`closed` integer NOT NULL,
	FOREIGN KEY (`run_id`) REFERENCES `runs`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`run_id`,`persona_id`) REFERENCES `personas`(`run_id`,`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `questions_by_run` ON `questions` (`run_id`,`persona_id`);--> statement-breakpoint
CREATE TABLE `retrievals` (
	`question_id` text NOT NULL,
	`passage_id` text NOT NULL,
	`rank` integer NOT NULL,
	PRIMARY KEY(`question_id`, `passage_id`),
	FOREIGN KEY (`question_id`) REFERENCES `questions`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`passage_id`) REFERENCES `passages`(`id`) ON UPDATE no action ON DELETE no action
);
--> statement-breakpoint
CREATE INDEX `retrievals_by_passage` ON `retrievals` (`passage_id`);--> statement-breakpoint
CREATE TABLE `comments` (
	`id` text PRIMARY KEY NOT NULL,
	`article_id` text NOT NULL,
	`sentence_id` text NOT NULL,
	`sentence` text NOT NULL,
	`text` text NOT NULL,
	`suggestion` text,
	`name` text NOT NULL,
	`at` integer NOT NULL,
	`revision` integer NOT NULL,
	FOREIGN KEY (`article_id`) REFERENCES `articles`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `comments_by_article` ON `comments` (`article_id`);--> statement-breakpoint
CREATE TABLE `decisions` (
	`article_id` text NOT NULL,
	`sentence_id` text NOT NULL,
	`choice` text NOT NULL,
	`member_id` text NOT NULL,
	`bulk` integer NOT NULL,
	`seen` text NOT NULL,
	`name` text NOT NULL,
	`at` integer NOT NULL,
	`revision` integer NOT NULL,
	PRIMARY KEY(`article_id`, `sentence_id`),
	FOREIGN KEY (`article_id`) REFERENCES `articles`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `handovers` (
	`row` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`article_id` text NOT NULL,
	`state` text NOT NULL,
	`note` text NOT NULL,
	`name` text NOT NULL,
	`at` integer NOT NULL,
	`revision` integer NOT NULL,
	FOREIGN KEY (`article_id`) REFERENCES `articles`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `handovers_by_article` ON `handovers` (`article_id`,`row`,`state`,`revision`);--> statement-breakpoint
CREATE TABLE `events` (
	`run_id` text NOT NULL,
	`seq` integer NOT NULL,
	`step` text,
	`at` integer NOT NULL,
	`event` text NOT NULL,
	PRIMARY KEY(`run_id`, `seq`),
	FOREIGN KEY (`run_id`) REFERENCES `runs`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE UNIQUE INDEX `events_by_step` ON `events` (`run_id`,`step`);--> statement-breakpoint
CREATE TABLE `runs` (
	`id` text PRIMARY KEY NOT NULL,
	`article_id` text NOT NULL,
	`task` text NOT NULL,
	`brief` text NOT NULL,
	`author` text NOT NULL,
	`status` text NOT NULL,
	`message` text,
	`attempt` integer NOT NULL,
	`leased_until` integer NOT NULL,
	`request_key` text,
	`created_at` integer NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `runs_requestKey_unique` ON `runs` (`request_key`);--> statement-breakpoint
CREATE INDEX `runs_by_article` ON `runs` (`article_id`);--> statement-breakpoint
CREATE INDEX `runs_by_status` ON `runs` (`status`,`created_at`);--> statement-breakpoint
CREATE TABLE `scratch` (
	`run_id` text PRIMARY KEY NOT NULL,
	`steps` text NOT NULL,
	FOREIGN KEY (`run_id`) REFERENCES `runs`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `embeddings` (
	`id` integer PRIMARY KEY NOT NULL,
	`model` text NOT NULL,
	`key` text NOT NULL,
	`vector` blob NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `embeddings_key_unique` ON `embeddings` (`key`);--> statement-breakpoint
CREATE TABLE `expander_words` (
	`collection_id` text NOT NULL,
	`term` text NOT NULL,
	`word` text NOT NULL,
	`vector` blob,
	PRIMARY KEY(`collection_id`, `term`),
	FOREIGN KEY (`collection_id`) REFERENCES `collections`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `expanders` (
	`collection_id` text PRIMARY KEY NOT NULL,
	`status` text NOT NULL,
	`attempt` text,
	`heard_at` integer NOT NULL,
	`report` text NOT NULL,
	`policy` text,
	FOREIGN KEY (`collection_id`) REFERENCES `collections`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `relevance_labels` (
	`row` integer NOT NULL,
	`query` text NOT NULL,
	`logit` real NOT NULL,
	PRIMARY KEY(`row`, `query`),
	FOREIGN KEY (`row`) REFERENCES `passages`(`row`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `search_entries` (
	`row` integer PRIMARY KEY NOT NULL,
	`collection_id` text NOT NULL,
	`language` text,
	`embedding_id` integer,
	FOREIGN KEY (`row`) REFERENCES `passages`(`row`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`collection_id`) REFERENCES `collections`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `search_entries_by_embedding` ON `search_entries` (`collection_id`,`embedding_id`);--> statement-breakpoint
CREATE INDEX `search_entries_by_language` ON `search_entries` (`collection_id`,`language`);--> statement-breakpoint
CREATE TABLE `search_indexes` (
	`collection_id` text PRIMARY KEY NOT NULL,
	`changes` integer NOT NULL,
	`embedded` integer DEFAULT 0 NOT NULL,
	FOREIGN KEY (`collection_id`) REFERENCES `collections`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `settings` (
	`subject` text PRIMARY KEY NOT NULL,
	`value` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `comparisons` (
	`passage_id` text NOT NULL,
	`start` integer NOT NULL,
	`end` integer NOT NULL,
	`compared_with` text NOT NULL,
	`change` text,
	PRIMARY KEY(`passage_id`, `start`, `end`),
	FOREIGN KEY (`passage_id`) REFERENCES `passages`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `api_tokens` (
	`id` text PRIMARY KEY NOT NULL,
	`secret_hash` text NOT NULL,
	`member_id` text NOT NULL,
	`name` text NOT NULL,
	`created_at` integer NOT NULL,
	`used_at` integer,
	FOREIGN KEY (`member_id`) REFERENCES `members`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE UNIQUE INDEX `api_tokens_secretHash_unique` ON `api_tokens` (`secret_hash`);--> statement-breakpoint
CREATE TABLE `credentials` (
	`id` text PRIMARY KEY NOT NULL,
	`user_id` text NOT NULL,
	`account_id` text NOT NULL,
	`provider_id` text NOT NULL,
	`password` text,
	`access_token` text,
	`refresh_token` text,
	`id_token` text,
	`access_token_expires_at` integer,
	`refresh_token_expires_at` integer,
	`scope` text,
	`created_at` integer NOT NULL,
	`updated_at` integer NOT NULL,
	FOREIGN KEY (`user_id`) REFERENCES `members`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `invitations` (
	`id` text PRIMARY KEY NOT NULL,
	`secret_hash` text NOT NULL,
	`role` text NOT NULL,
	`note` text NOT NULL,
	`member_id` text,
	`invited_by` text,
	`expires_at` integer NOT NULL,
	FOREIGN KEY (`member_id`) REFERENCES `members`(`id`) ON UPDATE no action ON DELETE cascade,
	FOREIGN KEY (`invited_by`) REFERENCES `members`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE UNIQUE INDEX `invitations_secretHash_unique` ON `invitations` (`secret_hash`);--> statement-breakpoint
CREATE TABLE `members` (
	`id` text PRIMARY KEY NOT NULL,
	`name` text NOT NULL,
	`email` text NOT NULL,
	`email_verified` integer DEFAULT false NOT NULL,
	`image` text,
	`role` text NOT NULL,
	`created_at` integer NOT NULL,
	`updated_at` integer NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `members_email_unique` ON `members` (`email`);--> statement-breakpoint
CREATE TABLE `sessions` (
	`id` text PRIMARY KEY NOT NULL,
	`user_id` text NOT NULL,
	`token` text NOT NULL,
	`expires_at` integer NOT NULL,
	`ip_address` text,
	`user_agent` text,
	`created_at` integer NOT NULL,
	`updated_at` integer NOT NULL,
	FOREIGN KEY (`user_id`) REFERENCES `members`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE UNIQUE INDEX `sessions_token_unique` ON `sessions` (`token`);--> statement-breakpoint
CREATE INDEX `sessions_by_member` ON `sessions` (`user_id`);--> statement-breakpoint
CREATE TABLE `shares` (
	`token` text PRIMARY KEY NOT NULL,
	`article_id` text NOT NULL,
	`revision` integer,
	`show_quotes` integer NOT NULL,
	`show_research` integer NOT NULL,
	`shared_by` text NOT NULL,
	`created_at` integer NOT NULL,
	FOREIGN KEY (`article_id`) REFERENCES `articles`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `shares_by_article` ON `shares` (`article_id`);--> statement-breakpoint
CREATE TABLE `verifications` (
	`id` text PRIMARY KEY NOT NULL,
	`identifier` text NOT NULL,
	`value` text NOT NULL,
	`expires_at` integer NOT NULL,
	`created_at` integer NOT NULL,
	`updated_at` integer NOT NULL
);
