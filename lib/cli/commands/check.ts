import { readFile, stat } from "node:fs/promises";
import type { Command } from "commander";
import { z } from "zod";
import { claimChecker } from "#lib/checking/check-claims";
import { messageOf, Problem, parseInput } from "#lib/domain/problem";
import { progressLine } from "../progress-line";

const MOST_MEGABYTES = 200;
const pairSchema = z.object({
  id: z.union([z.string(), z.number()]),
  claim: z.string().max(5000),
  evidence: z.string().max(200_000),
});

/** The whole file is read first, so that a bad line is reported before any time is spent. */
async function readPairs(file: string): Promise<z.infer<typeof pairSchema>[]> {
  const cannotRead = (error: unknown) =>
    Promise.reject(new Problem("unreadable", `Could not read ${file}: ${messageOf(error)}`));
  if ((await stat(file).catch(cannotRead)).size > MOST_MEGABYTES * 1e6) {
    throw new Problem("too-large", `${file} is over ${MOST_MEGABYTES} MB. Split it.`);
  }
  const lines = new TextDecoder().decode(await readFile(file).catch(cannotRead)).split("\n");
  return lines.flatMap((line, index) => {
    try {
      return line.trim() ? [parseInput(pairSchema, JSON.parse(line))] : [];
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
      const check = claimChecker({ rulesOnly, onNote: progress.show });
      const unchecked = new Set<string>();
      for (const [index, { id, claim, evidence }] of pairs.entries()) {
        const { verdict, score, reason } = await check({ claim, evidence });
        progress.clear();
        console.log(JSON.stringify({ id, verdict, score, reason }));
        progress.show(`Checked ${index + 1} of ${pairs.length}`);
        if (verdict === "unchecked" && !rulesOnly) unchecked.add(reason);
      }
      progress.clear();
      for (const reason of unchecked) console.error(`Some claims read “unchecked”. ${reason}`);
    });
}
