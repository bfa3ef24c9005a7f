import { type Command, Option } from "commander";
import { sayLooseEnds } from "#lib/cli/say-loose-ends";
import { COMMAND_LINE } from "#lib/domain/accounts/access";
import { oneLine } from "#lib/domain/text/one-line";
import { citationsFileOf } from "#lib/domain/verification/citations-name";
import { page } from "#lib/operations/exports";
import { type Generator, generatorSchema } from "#lib/publish/site";
import { siteOnDisk } from "#lib/publish/site-on-disk";
import { writePublication } from "#lib/publish/write-publication";

type Options = { to: string; for: Generator; revision?: string; force?: boolean };

async function run(articleId: string, { to, revision, force, for: generator }: Options): Promise<void> {
  const publication = await page(COMMAND_LINE, { articleId, revision, site: siteOnDisk(to, generator) });
  await writePublication(to, publication, force);
  for (const note of publication.notes) console.error(oneLine(note));
  await sayLooseEnds(articleId, publication.citations.revision);
  console.log(`${to}\n${citationsFileOf(to)}`);
}

export function define(command: Command): void {
  command
    .description("Write an article into a docs site, with its citations in a file beside it")
    .argument("<article-id>", "the last part of the article's address")
    .requiredOption("--to <file>", "the page, such as docs/refunds.md")
    .addOption(new Option("--for <site>", "what builds the site").choices(generatorSchema.options).default("markdown"))
    .option("--revision <number>", "an earlier revision instead of the latest")
    .option("--force", "replace a page that someone has written or edited")
    .action(run);
}
