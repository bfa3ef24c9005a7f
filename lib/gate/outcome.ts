import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { oneLine } from "#lib/domain/text/one-line";
import { foldersUpFrom, pathFrom } from "#lib/library/paths";
import { placeOfQuote, type Summary } from "#lib/verify/report";
import type { SettledSentence } from "#lib/verify/settle";
import type { Verified } from "#lib/verify/verify-files";
import { quotesOf } from "#lib/verify/verify-page";

export type Flagged = { file: string; sentence: SettledSentence };

/** What a report is made from. `flagged` is in page order. */
export type Outcome = {
  flagged: Flagged[];
  unreadable: { file: string; unreadable: string }[];
  warnings: { file: string; warning: string }[];
  summary: Summary;
};

/** Gathers the results. `onResult` hears of each as it comes. */
export async function outcomeOf(
  results: AsyncIterable<Verified | { summary: Summary }>,
  onResult: (result: Verified) => void,
): Promise<Outcome> {
  const found: Omit<Outcome, "summary"> = { flagged: [], unreadable: [], warnings: [] };
  for await (const result of results) {
    if ("summary" in result) return { ...found, ...result };
    if ("unreadable" in result) found.unreadable.push(result);
    else if ("warning" in result) found.warnings.push(result);
    else if (result.sentence.flags.length) found.flagged.push(result);
    onResult(result);
  }
  throw new Error("The results ended without a summary.");
}

const flagsWorstFirst = ({ flags }: SettledSentence) => flags.toSorted((one, other) => other.strength - one.strength);

export const kindOf = (sentence: SettledSentence): string => flagsWorstFirst(sentence)[0]?.kind ?? "";

/** Contradictions first. Equals stay in page order. */
export function worstFirst(flagged: Flagged[]): Flagged[] {
  const strength = ({ sentence }: Flagged) => flagsWorstFirst(sentence)[0]?.strength ?? 0;
  return flagged.toSorted((one, other) => strength(other) - strength(one));
}

/** Why a sentence is flagged, what its sources say and where, and how to dismiss it. A line each. */
export function detailsOf(sentence: SettledSentence): string[] {
  const { path, line } = sentence.includedFrom ?? {};
  return [
    ...(path ? [`included from: ${path}${line ? `:${line}` : ""}`] : []),
    ...flagsWorstFirst(sentence).map(({ kind, reason }) => `${kind}: ${reason}`),
    ...quotesOf(sentence).map((one) => {
      const place = [one.passage.document.origin, placeOfQuote(one)].filter(Boolean).join(" › ");
      return `${one === sentence.rival ? "against" : "source"}: ${place}: “${one.fact.quote}”`;
    }),
    `to dismiss: --dismiss ${sentence.key}`,
  ].map(oneLine);
}

/** GitHub knows a file by its path from the top of its repository, wherever the command was run. */
export function repositoryPath(file: string): string {
  const top = foldersUpFrom(dirname(resolve(file))).find((folder) => existsSync(join(folder, ".git")));
  return pathFrom(top ?? ".", file);
}
