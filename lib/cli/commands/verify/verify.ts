import type { Command } from "commander";
import { progressLine } from "#lib/cli/progress-line";
import { COMMAND_LINE } from "#lib/domain/accounts/access";
import { plural } from "#lib/domain/text/plural";
import { pages } from "#lib/operations/verify";
import { sentenceJson } from "#lib/verify/report";
import { pageFilesAt } from "#lib/verify/verify-files";
import type { VerifiedSentence } from "#lib/verify/verify-page";

function asText(file: string, { line, text, flags, evidence }: VerifiedSentence): string {
  const lines = [
    `${file}:${line}: ${text}`,
    ...flags.map(({ kind, reason }) => `${kind}: ${reason}`),
    ...evidence.map(({ passage, fact }) => `${passage.document.origin}: “${fact.quote}”`),
  ];
  // Control characters from a source must not reach the terminal.
  return `${lines.map((one) => one.replace(/[\s\p{Cc}]+/gu, " ")).join("\n  ")}\n`;
}

export function define(command: Command): void {
  command
    .description("Check pages against the library, and exit 1 if a sentence is flagged")
    .argument("<path...>", "files or folders")
    .option("--collection <name>", "the collection", "default")
    .option("--json", "print a line of JSON for each sentence")
    .action(async (paths: string[], { collection, json }: { collection: string; json?: boolean }) => {
      const progress = progressLine();
      const results = await pages(COMMAND_LINE, { collection, pages: await pageFilesAt(paths), onNote: progress.show });
      for await (const result of results) {
        progress.clear();
        if ("unreadable" in result) console.error(`${result.file}: ${result.unreadable}`);
        else if ("summary" in result) {
          const { flagged, sentences, passed } = result.summary;
          console.error(`${flagged} of ${plural(sentences, "sentence")} flagged.`);
          if (!passed) process.exitCode = 1;
        } else if (json) console.log(JSON.stringify(sentenceJson(result.file, result.sentence)));
        else if (result.sentence.flags.length) console.log(asText(result.file, result.sentence));
      }
    });
}
