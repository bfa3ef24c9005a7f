import { isNegative } from "#lib/domain/checking/clauses";
import { wordingKey } from "#lib/domain/review/stale";
import { type Entry, type Quote, type Settlement, wordsAtIssue } from "./entry";

/** A pair as it reads now. `key` changes when either sentence or its scope does. */
export type ReadPair = Pick<Entry, "id" | "kind" | "strength"> & {
  key: string;
  quotes: [Quote, Quote];
  settlement: Settlement | null;
};

/** Equal for the sentences that are on one side. Sides stand in the order of this. */
export function stanceOf(kind: Entry["kind"], quote: Quote): string {
  return kind === "negation" ? String(isNegative(wordsAtIssue(quote))) : wordingKey(wordsAtIssue(quote));
}

/** "30 days or 60?" may be asked of refunds and of backups, so such pairs are one only if a sentence links them. */
function linked(pairs: ReadPair[]): ReadPair[][] {
  const groups = new Map<string, ReadPair[]>();
  const sentencesOf = ({ quotes }: ReadPair) => quotes.map(({ fact }) => wordingKey(fact.quote));
  for (const pair of pairs) {
    const [group = [], other = []] = new Set(
      sentencesOf(pair).flatMap((key) => (groups.has(key) ? [groups.get(key)] : [])),
    );
    for (const joining of [...other, pair]) {
      group.push(joining);
      for (const key of sentencesOf(joining)) groups.set(key, group);
    }
  }
  return [...new Set(groups.values())];
}

const worstFirst = (one: Pick<Entry, "id" | "strength">, other: Pick<Entry, "id" | "strength">) =>
  other.strength - one.strength || (one.id < other.id ? -1 : 1);

function entryOf(group: ReadPair[]): Entry & { pairs: ReadPair[] } {
  const pairs = group.toSorted(worstFirst);
  const { id, kind, strength, settlement } = pairs[0] as ReadPair;
  const side = (index: 0 | 1) => [
    ...new Map(pairs.map(({ quotes: { [index]: it } }) => [`${it.passage.id}.${it.fact.start}`, it])).values(),
  ];
  return { id, kind, strength, settlement, sides: [side(0), side(1)], pairs };
}

/** Gathers the pairs that are one disagreement and were settled alike, worst first. */
export function entriesOf(pairs: ReadPair[]): (Entry & { pairs: ReadPair[] })[] {
  const alike = Map.groupBy(pairs, ({ kind, quotes, settlement }) =>
    JSON.stringify([kind, quotes.map((quote) => stanceOf(kind, quote)), settlement]),
  );
  return [...alike.values()]
    .flatMap((same) => (same[0]?.kind === "address" || same[0]?.kind === "wording" ? [same] : linked(same)))
    .map(entryOf)
    .sort(worstFirst);
}
