ALTER TABLE `runs` ADD `planned_calls` integer DEFAULT 0 NOT NULL;--> statement-breakpoint
-- The plan of release 0.1.0: perspectives, interviews, outline and sections, and the lead.
UPDATE `runs` SET `planned_calls` = coalesce(
  iif(`brief` ->> 'perspectives' > 0, 2, 0)
  + 2 * (`brief` ->> 'turns') * ((`brief` ->> 'perspectives') + 1)
  + iif(json_array_length(`brief`, '$.outline') > 0, 3 * json_array_length(`brief`, '$.outline'), 2 + 6)
  + 1,
  0
) WHERE iif(json_valid(`brief`), `brief` ->> 'writer', NULL) = 'model';
