import type { Command } from "commander";
import { plural } from "#lib/domain/text/plural";
import { collectionNamed } from "#lib/library/collection-named";
import { pageFilesAt, verifyFiles } from "#lib/verify/verify-files";
import type { VerifiedSentence } from "#lib/verify/verify-page";
import { progressLine } from "../progress-line";

function asJson(file: string, { line, text, finding, flags, evidence }: VerifiedSentence): string {
  return JSON.stringify({
    file,
    line,
    text,
    verdict: finding?.verdict ?? "no-claim",
    flagged: flags.length > 0,
    reason: flags.map(({ reason }) => reason).join(" ") || (finding?.reason ?? "It claims nothing."),
    evidence: evidence.map(({ passage, fact }) => ({ origin: passage.document.origin, quote: fact.quote })),
  });
}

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
      const count = { sentences: 0, flagged: 0, unreadable: 0 };
      const results = verifyFiles(await pageFilesAt(paths), await collectionNamed(collection), {
        onNote: progress.show,
      });
      for await (const result of results) {
        progress.clear();
        if ("unreadable" in result) {
          count.unreadable++;
          console.error(`${result.file}: ${result.unreadable}`);
          continue;
        }
        const { file, sentence } = result;
        count.sentences++;
        if (sentence.flags.length) count.flagged++;
        if (json || sentence.flags.length) console.log((json ? asJson : asText)(file, sentence));
      }
      console.error(`${count.flagged} of ${plural(count.sentences, "sentence")} flagged.`);
      if (count.flagged || count.unreadable || !count.sentences) process.exitCode = 1;
    });
}
