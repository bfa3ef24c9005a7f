import type { Command } from "commander";
import { COMMAND_LINE } from "#lib/domain/accounts/access";
import { type StaleSentence, sidesOf } from "#lib/domain/review/stale";
import { oneLine } from "#lib/domain/text/one-line";
import { plural } from "#lib/domain/text/plural";
import { list } from "#lib/operations/staleness";

function asJson({ articleId, factId, sentence, origin, kind, oldQuote, newQuote, added }: StaleSentence): string {
  return JSON.stringify({ articleId, factId, sentence, origin, kind, oldQuote, newQuote, added });
}

function asText(stale: StaleSentence): string {
  const { articleId, sentence, origin, kind, added } = stale;
  const [was, now] = sidesOf(stale).map((side) => side && (kind === "context" ? `under ${side}` : side));
  const lines = [
    `${articleId}: ${sentence}`,
    `source: ${origin} (${kind})`,
    ...(was === now ? [] : [`was: ${was}`, `now: ${now ?? "gone"}`]),
    ...(added ? [`added beside it: ${added}`] : []),
  ];
  return `${lines.map(oneLine).join("\n  ")}\n`;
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
        `${plural(stale.length, "stale citation")} in ${articles}. Run the update command on each, or choose Update research on its Sources tab.`,
      );
      process.exitCode = 1;
    });
}
