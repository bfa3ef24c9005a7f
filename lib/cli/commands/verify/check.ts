import { readFile, stat } from "node:fs/promises";
import type { Command } from "commander";
import { progressLine } from "#lib/cli/progress-line";
import { COMMAND_LINE } from "#lib/domain/accounts/access";
import { messageOf, Problem, parseInput } from "#lib/domain/problem";
import { claims } from "#lib/operations/verify";
import { type ClaimPair, claimPairSchema } from "#lib/verify/claim-pair";

const MOST_MEGABYTES = 200;

/** The whole file is read first, so that a bad line is reported before any time is spent. */
async function readPairs(file: string): Promise<ClaimPair[]> {
  const cannotRead = (error: unknown) =>
    Promise.reject(new Problem("unreadable", `Could not read ${file}: ${messageOf(error)}`));
  if ((await stat(file).catch(cannotRead)).size > MOST_MEGABYTES * 1e6) {
    throw new Problem("too-large", `${file} is over ${MOST_MEGABYTES} MB. Split it.`);
  }
  const lines = new TextDecoder().decode(await readFile(file).catch(cannotRead)).split("\n");
  return lines.flatMap((line, index) => {
    try {
      return line.trim() ? [parseInput(claimPairSchema, JSON.parse(line))] : [];
    } catch (error) {
      throw new Problem(
        "unreadable",
        `${file}, line ${index + 1}: ${messageOf(error)}. Each line needs {"id", "claim", "evidence"}.`,
      );
    }
  });
}

export function define(command: Command): void {
  command
    .description("Check claims against their evidence, and print a line of JSON for each")
    .argument("<file.jsonl>", 'a line for each claim: {"id", "claim", "evidence"}')
    .option("--rules-only", "leave out the entailment model")
    .action(async (file: string, { rulesOnly }: { rulesOnly?: boolean }) => {
      const pairs = await readPairs(file);
      const progress = progressLine();
      const unchecked = new Set<string>();
      let done = 0;
      for await (const result of await claims(COMMAND_LINE, { claims: pairs, rulesOnly, onNote: progress.show })) {
        progress.clear();
        console.log(JSON.stringify(result));
        progress.show(`Checked ${++done} of ${pairs.length}`);
        if (result.verdict === "unchecked" && !rulesOnly) unchecked.add(result.reason);
      }
      progress.clear();
      for (const reason of unchecked) console.error(`Some claims read “unchecked”. ${reason}`);
    });
}
