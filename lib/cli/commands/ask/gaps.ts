import { readFile, stat } from "node:fs/promises";
import { basename } from "node:path";
import { type Command, Option } from "commander";
import { loadRun } from "#db/runs/runs";
import { carryOut } from "#lib/cli/carry-out";
import { progressLine } from "#lib/cli/progress-line";
import { COMMAND_LINE } from "#lib/domain/accounts/access";
import { type Gap, sectionOf } from "#lib/domain/gaps/gap";
import { checkQuestionFileSize, describeReading } from "#lib/domain/gaps/question";
import { messageOf, Problem } from "#lib/domain/problem";
import { type WriterKind, writerKindSchema } from "#lib/domain/run/brief";
import { oneLine } from "#lib/domain/text/one-line";
import { plural } from "#lib/domain/text/plural";
import { progressOfGaps } from "#lib/gaps/runs";
import * as gaps from "#lib/operations/gaps";

type Options = {
  collection: string;
  column?: string;
  writer: WriterKind;
  spendingCap?: string;
  json?: boolean;
  csv?: boolean;
};

function asText({ subject, times, questions, sections }: Gap, closed: boolean): string {
  const lines = [
    `${closed ? "Closed: " : ""}${subject} (${plural(times, "time")})`,
    ...(questions.length > 1 ? questions.map(({ text, times }) => `- ${text}${times > 1 ? ` (${times})` : ""}`) : []),
    ...sections.map((section) => `${closed ? "Answered in" : "Nearest:"} ${sectionOf(section)} (${section.origin})`),
  ];
  return `${lines.map(oneLine).join("\n  ")}\n`;
}

async function addFile(file: string, options: Options): Promise<{ runId: string; list?: string }> {
  const cannotRead = (error: unknown): never => {
    throw new Problem("unreadable", `Cannot read ${file}: ${messageOf(error)}`);
  };
  checkQuestionFileSize((await stat(file).catch(cannotRead)).size);
  const added = await gaps.add(COMMAND_LINE, {
    ...options,
    name: basename(file),
    bytes: await readFile(file).catch(cannotRead),
  });
  console.error(oneLine(describeReading(added)));
  return added;
}

async function answer(runId: string): Promise<void> {
  const [run, progress] = [await loadRun(runId), progressLine()];
  const timer = setInterval(async () => {
    const { done, total } = await progressOfGaps(run);
    progress.show(`Answering: ${done} of ${total}`);
  }, 1000);
  const { status, message } = await carryOut(runId).finally(() => clearInterval(timer));
  progress.clear();
  if (status !== "done")
    throw new Problem("unavailable", `${message ?? "The run was cancelled."} The answers so far are kept.`);
}

export function define(command: Command): void {
  command
    .description("List the questions that the sources do not answer, by subject")
    .argument("[file]", "a question a line, or a CSV export; without it, the open questions so far are asked again")
    .option("--collection <name>", "the collection", "default")
    .option("--column <name>", "the CSV column that holds the questions")
    .addOption(
      new Option("--writer <writer>", "a model makes a call a question")
        .choices(writerKindSchema.options)
        .default("quoting"),
    )
    .option("--spending-cap <dollars>", "pause before a call could pass this")
    .option("--json", "print a line of JSON for each gap")
    .addOption(new Option("--csv", "print a list for an expert").conflicts("json"))
    .action(async (file: string | undefined, options: Options) => {
      const { runId, list } = file
        ? await addFile(file, options)
        : { list: undefined, ...(await gaps.check(COMMAND_LINE, options)) };
      await answer(runId);
      const shown = { collection: options.collection, list };
      const { counts, open, closed, warnings } = await gaps.report(COMMAND_LINE, shown);
      if (options.csv) process.stdout.write(await gaps.forExpert(COMMAND_LINE, shown));
      else if (options.json) for (const gap of open) console.log(JSON.stringify(gap));
      else for (const gap of [...open, ...closed]) console.log(asText(gap, closed.includes(gap)));
      for (const warning of warnings) console.error(`Some of these may be no gaps. ${oneLine(warning)}`);
      const others = [
        counts.closed && `${counts.closed} closed`,
        counts.dismissed && `${counts.dismissed} dismissed`,
        counts.unchecked && `${counts.unchecked} unchecked`,
      ].filter(Boolean);
      console.error(
        `${counts.open} of ${plural(counts.asked, "question")} open, in ${plural(open.length, "gap")}${others.map((one) => `; ${one}`).join("")}.`,
      );
    });
}
