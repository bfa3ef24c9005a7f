import { type Command, Option } from "commander";
import { loadArticle } from "#db/articles/articles";
import { carryOut } from "#lib/cli/carry-out";
import { COMMAND_LINE } from "#lib/domain/accounts/access";
import { Problem } from "#lib/domain/problem";
import { articleJson } from "#lib/export/json";
import { numberedMarkdown } from "#lib/export/markdown";
import { update } from "#lib/operations/staleness";

// Sources and models wrote these words, and must not be able to steer the terminal.
const tell = (line: string) => console.error(line.replace(/\p{Cc}/gu, " "));

async function run(articleId: string, { format }: { format: "md" | "json" }): Promise<void> {
  const before = await loadArticle(articleId);
  const { status, message } = await carryOut(await update(COMMAND_LINE, { articleId }));
  if (status !== "done") throw new Problem("unavailable", `The update is ${status}. ${message ?? ""}`.trim());
  const article = await loadArticle(articleId);
  console.log(
    format === "json" ? JSON.stringify(await articleJson(articleId), null, 2) : numberedMarkdown(article).trimEnd(),
  );
  for (const { text, reason } of article.heldBack.slice(before.heldBack.length)) tell(`Held back: “${text}” ${reason}`);
  tell(`${message} The article is at revision ${article.number}.`);
}

export function define(command: Command): void {
  command
    .description("Put an article on its sources as they are now, save that as a revision and print it")
    .argument("<article-id>", "the last part of the article's address")
    .addOption(new Option("--format <format>").choices(["md", "json"]).default("md"))
    .action(run);
}
