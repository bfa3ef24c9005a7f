import type { Command } from "commander";
import { COMMAND_LINE } from "#lib/domain/accounts/access";
import type { StaleSentence } from "#lib/domain/review/stale";
import { plural } from "#lib/domain/text/plural";
import { list } from "#lib/operations/staleness";

function asJson({ articleId, factId, sentence, origin, kind, oldQuote, newQuote }: StaleSentence): string {
  return JSON.stringify({ articleId, factId, sentence, origin, kind, oldQuote, newQuote });
}

function asText({ articleId, sentence, origin, kind, oldQuote, newQuote, oldScope, newScope }: StaleSentence): string {
  const [was, now] =
    kind === "context" ? [oldScope, newScope].map((scope) => `under ${scope?.join(" › ")}`) : [oldQuote, newQuote];
  const lines = [`${articleId}: ${sentence}`, `source: ${origin} (${kind})`, `was: ${was}`, `now: ${now ?? "gone"}`];
  // Control characters from a source must not reach the terminal.
  return `${lines.map((line) => line.replace(/[\s\p{Cc}]+/gu, " ")).join("\n  ")}\n`;
}

export function define(command: Command): void {
  command
    .description("List the sentences whose source has changed, and exit 1 if there are any")
    .option("--json", "print a line of JSON for each citation")
    .action(async ({ json }: { json?: boolean }) => {
      const stale = await list(COMMAND_LINE, {});
      for (const one of stale) console.log(json ? asJson(one) : asText(one));
      if (stale.length === 0) return console.error("No article rests on a changed source.");
      const articles = plural(new Set(stale.map(({ articleId }) => articleId)).size, "article");
      console.error(
        `${plural(stale.length, "stale citation")} in ${articles}. Choose Update research on each one's Sources tab.`,
      );
      process.exitCode = 1;
    });
}
