import { relative } from "node:path";
import { type Command, Option } from "commander";
import { progressLine } from "#lib/cli/progress-line";
import { COMMAND_LINE } from "#lib/domain/accounts/access";
import { Problem } from "#lib/domain/problem";
import { oneLine } from "#lib/domain/text/one-line";
import { plural } from "#lib/domain/text/plural";
import { dismiss } from "#lib/gate/dismissals-file";
import { githubReport } from "#lib/gate/github";
import { type Flagged, type Outcome, outcomeOf } from "#lib/gate/outcome";
import { pageFilesAt } from "#lib/gate/page-files";
import { sarifReport } from "#lib/gate/sarif";
import { summaryLine, textReport } from "#lib/gate/text";
import { pages } from "#lib/operations/verify";
import { sentenceJson } from "#lib/verify/report";
import { isUnchecked } from "#lib/verify/settle";

/** JSON lines are printed as they come. */
const REPORTS = { text: textReport, json: () => "", github: githubReport, sarif: sarifReport };

type Options = {
  collection: string;
  format: keyof typeof REPORTS;
  contradictions?: boolean;
  dismiss?: string;
  reason?: string;
};

async function verify(paths: string[], options: Options, onSentence: (one: Flagged) => void): Promise<Outcome> {
  const { collection, contradictions, format } = options;
  const progress = progressLine();
  const input = { collection, contradictions, pages: await pageFilesAt(paths), onNote: progress.show };
  return outcomeOf(await pages(COMMAND_LINE, input), (result) => {
    if (format === "json" || !("sentence" in result)) progress.clear();
    if ("unreadable" in result) console.error(oneLine(`${result.file}: ${result.unreadable}`));
    else if ("warning" in result) console.error(oneLine(`${result.file}: warning: ${result.warning}`));
    else onSentence(result);
  }).finally(progress.clear);
}

async function dismissFlags(paths: string[], which: string, options: Options): Promise<void> {
  const results: Flagged[] = [];
  const keep = ({ file, sentence }: Flagged) => results.push({ file, sentence: { ...sentence, evidence: [] } });
  const { flagged, summary } = await verify(paths, options, keep);
  if (summary.failure) throw new Problem("not-found", summary.failure);
  const { path, added, dropped } = await dismiss(paths, results, { which, reason: options.reason });
  const lapsed = dropped ? `, and dropped ${plural(dropped, "dismissal")} that had lapsed` : "";
  console.log(`Dismissed ${plural(added, "flag")}${lapsed}. Commit ${relative(".", path)}.`);
  if (which !== "all") return;
  const unchecked = flagged.filter(({ sentence }) => isUnchecked(sentence));
  const cause = unchecked[0]?.sentence.finding?.reason;
  if (cause) console.error(`Not dismissed: ${plural(unchecked.length, "sentence")} without a verdict. ${cause}`);
  if (cause || summary.unreadable) process.exitCode = 1;
}

export function define(command: Command): void {
  command
    .description("Check pages against the library, and exit 1 if a sentence is flagged")
    .argument("<path...>", "files or folders")
    .option("--collection <name>", "the collection", "default")
    .option("--contradictions", "flag only what a source contradicts")
    .addOption(new Option("--format <format>", "what to print").choices(Object.keys(REPORTS)).default("text"))
    .addOption(new Option("--json", "print a line of JSON for each sentence").implies({ format: "json" }))
    .addOption(
      new Option("--dismiss <key>", 'dismiss the flag with this key, or "all" of today\'s flags').conflicts([
        "json",
        "format",
      ]),
    )
    .option("--reason <text>", "why it is dismissed")
    .action(async (paths: string[], options: Options) => {
      if (options.dismiss !== undefined) return dismissFlags(paths, options.dismiss, options);
      if (options.reason !== undefined) throw new Problem("invalid", "--reason goes with --dismiss.");
      const outcome = await verify(paths, options, ({ file, sentence }) => {
        if (options.format === "json") console.log(JSON.stringify(sentenceJson(file, sentence)));
      });
      process.stdout.write(REPORTS[options.format](outcome, command.parent?.version() ?? ""));
      console.error(summaryLine(outcome));
      if (!outcome.summary.passed) process.exitCode = 1;
    });
}
