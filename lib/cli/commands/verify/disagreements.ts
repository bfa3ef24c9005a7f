import { type Command, Option } from "commander";
import { carryOut } from "#lib/cli/carry-out";
import { progressLine } from "#lib/cli/progress-line";
import { entryJson } from "#lib/disagreements/report";
import { COMMAND_LINE } from "#lib/domain/accounts/access";
import { type Entry, headlineOf, type Quote, type Right, STATES, stateOf } from "#lib/domain/disagreements/entry";
import { Problem } from "#lib/domain/problem";
import * as disagreements from "#lib/operations/disagreements";

const WATCH_MS = 1000;

type Options = { collection: string; json?: boolean; settle?: string; right?: Right; note?: string; reopen?: string };

function asText(entry: Entry): string {
  const { id, sides, settlement } = entry;
  const placed = ({ passage, fact }: Quote) =>
    `${[passage.document.origin, ...passage.headings.slice(-1)].join(" › ")}: “${fact.quote}”`;
  const lines = [
    headlineOf(entry),
    ...sides[0].map((quote) => `first:  ${placed(quote)}`),
    ...sides[1].map((quote) => `second: ${placed(quote)}`),
    ...(settlement ? [`to mend: the ${settlement.right} is right, says ${settlement.name}. ${settlement.note}`] : []),
    `id: ${id}`,
  ];
  // Control characters from a source must not reach the terminal.
  return `${lines.map((line) => line.replace(/\p{Cc}+/gu, " ").trimEnd()).join("\n  ")}\n`;
}

async function compareIfChanged(collection: string): Promise<void> {
  const progress = () => disagreements.progress(COMMAND_LINE, { collection });
  const { run, compared, documents } = await progress();
  if (run?.status === "done" && compared === documents && documents > 1) return;
  const { runId } = await disagreements.compare(COMMAND_LINE, { collection });
  const line = progressLine();
  const show = async () => line.show(`Compared ${(await progress()).compared} of ${documents} documents`);
  const watch = setInterval(() => show().catch(() => {}), WATCH_MS);
  const { status, message } = await carryOut(runId).finally(() => clearInterval(watch));
  line.clear();
  if (status !== "done")
    throw new Problem("conflict", `${message ?? "The comparison was stopped."} Run this again to go on.`);
}

export function define(command: Command): void {
  command
    .description("List where a collection's documents disagree, worst first, and exit 1 if any do")
    .option("--collection <name>", "the collection", "default")
    .option("--json", "print a line of JSON for each, dismissed ones too")
    .option("--settle <id>", "settle one, with --right")
    .option("--right <side>", "first, second or both")
    .option("--note <text>", "why it was settled so")
    .addOption(new Option("--reopen <id>", "undo a settlement").conflicts("settle"))
    .action(async ({ collection, json, settle, right, note, reopen }: Options) => {
      if (settle !== undefined && right !== undefined)
        return disagreements.settle(COMMAND_LINE, { collection, id: settle, right, note });
      if ((settle ?? right ?? note) !== undefined)
        throw new Problem("invalid", "To settle one, give both --settle ID and --right first, second or both.");
      if (reopen !== undefined) return disagreements.reopen(COMMAND_LINE, { collection, id: reopen });

      await compareIfChanged(collection);
      const entries = await disagreements.list(COMMAND_LINE, { collection });
      for (const entry of entries) {
        if (json) console.log(JSON.stringify(entryJson(entry)));
        else if (stateOf(entry) !== "dismissed") console.log(asText(entry));
      }
      const [open, toMend, dismissed] = STATES.map((state) => entries.filter((it) => stateOf(it) === state).length);
      console.error(`${open} open, ${toMend} to mend, ${dismissed} dismissed.`);
      if (open || toMend) process.exitCode = 1;
    });
}
