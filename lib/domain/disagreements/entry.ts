import { z } from "zod";
import { inQuotes } from "#lib/domain/checking/verdict";
import type { Evidence } from "#lib/domain/run/research";
import type { RunStatus } from "#lib/domain/run/run";
import type { Range } from "#lib/domain/text/sentences";
import type { Difference } from "./difference";

/** Where a sentence starts in its passage. */
const placeSchema = z.object({ passageId: z.string(), start: z.int() });
export type Place = z.infer<typeof placeSchema>;

/** Two sentences that disagree, as stored. It holds no text, so an erased document leaves none behind. */
export const pairSchema = z.object({ places: z.tuple([placeSchema, placeSchema]), strength: z.number() });
export type Pair = z.infer<typeof pairSchema>;

export const pairId = (places: Place[]): string =>
  places.map(({ passageId, start }) => `${passageId}.${start}`).join("-");

export function placesOfId(id: string): Pair["places"] | null {
  const [, one, from, other, at] = /^(\w+)\.(\d+)-(\w+)\.(\d+)$/.exec(id) ?? [];
  if (!one || !other) return null;
  return [
    { passageId: one, start: Number(from) },
    { passageId: other, start: Number(at) },
  ];
}

export const rightSchema = z.enum(["first", "second", "both"], "Say which is right: first, second or both");
export type Right = z.infer<typeof rightSchema>;
export const LONGEST_NOTE = 500;

export type Settlement = { right: Right; note: string; name: string; at: number };

/** `atIssue` is into the quote. */
export type Quote = Evidence & { atIssue: Range };

export const wordsAtIssue = ({ fact, atIssue }: Quote): string => fact.quote.slice(atIssue.start, atIssue.end);

/** One disagreement, however many pages repeat it. Each side has every place that says so, the clearest first. */
export type Entry = {
  id: string;
  kind: Difference["kind"];
  strength: number;
  sides: [Quote[], Quote[]];
  settlement: Settlement | null;
};

/** Such as “30 days” or “60 days”? */
export function headlineOf({ kind, sides }: Entry): string {
  const [first = "", second = ""] = sides.map(([quote]) => quote && (wordsAtIssue(quote) || quote.fact.quote));
  return kind === "negation" ? `${inQuotes(first)}, or not?` : `${inQuotes(first)} or ${inQuotes(second)}?`;
}

export const STATES = ["open", "to-mend", "dismissed"] as const;
export type State = (typeof STATES)[number];

export function stateOf({ settlement }: Pick<Entry, "settlement">): State {
  if (!settlement) return "open";
  return settlement.right === "both" ? "dismissed" : "to-mend";
}

/** How far a collection has been compared with itself. `compared` counts the current documents that the last run has done. */
export type Comparison = {
  run: { id: string; status: RunStatus; message: string | null; at: number } | null;
  documents: number;
  compared: number;
};

/** What the Audit desk shows of the entry behind a sentence's flag. `right` says whether it is the cited quote. */
export type EntryLink = {
  href: string;
  settlement: (Omit<Settlement, "right"> & { right: "cited" | "other" | "both" }) | null;
};
