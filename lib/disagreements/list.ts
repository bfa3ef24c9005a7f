import { comparisonRuns } from "#db/disagreements/comparison-runs";
import { type StoredSettlement, settlementsOf } from "#db/disagreements/settlements";
import { holdingsOf } from "#db/library/document-versions";
import { readEvents } from "#db/runs/events";
import { bearingOn } from "#lib/domain/checking/conflicts";
import { differenceOf, readSentence } from "#lib/domain/disagreements/difference";
import {
  type Comparison,
  type Pair,
  pairId,
  placesOfId,
  type Quote,
  type Settlement,
} from "#lib/domain/disagreements/entry";
import { entriesOf, type ReadPair, stanceOf } from "#lib/domain/disagreements/group";
import { isSameCase } from "#lib/domain/disagreements/same-case";
import { collectionNames } from "#lib/library/collection-names";
import { dismissalKey } from "#lib/verify/dismissals";
import { placeOf, stepKeyOf } from "./compare";
import { sentenceFollower } from "./current-sentences";

export type ListedEntry = ReturnType<typeof entriesOf>[number];

/** For a pair that only an article's check has found. */
const UNMEASURED = 0.5;
const NO_WORDS = { start: 0, end: 0 };

function settlementOf({ rightKey, note, name, at }: StoredSettlement, [first]: ReadPair["quotes"]): Settlement {
  const side = rightKey === dismissalKey([first]) ? "first" : "second";
  return { right: rightKey === null ? "both" : side, note, name, at };
}

/** Makes a function that reads a stored pair against today's documents. Null once either side has been mended. */
export function pairReader(
  collectionId: string,
  settled: StoredSettlement[],
): (pair: Pair) => Promise<ReadPair | null> {
  const follow = sentenceFollower(collectionId);
  const settlements = new Map(settled.map((row) => [row.key, row]));
  let names: ReturnType<typeof collectionNames> | undefined;
  return async ({ places, strength }) => {
    const [first, second] = [await follow(places[0]), await follow(places[1])];
    if (!first || !second) return null;
    const [one, other] = [readSentence(first), readSentence(second)];
    const difference = differenceOf(one, other);
    if (!difference && bearingOn(one, other) !== "conflict") return null;
    if (first.moved || second.moved) {
      // A new heading may be the mend: it can say whom the sentence is for.
      names ??= collectionNames([collectionId]);
      if (!difference || !isSameCase(one, other, difference, (await names).common)) return null;
    }
    const { kind = "negation", atIssue = [NO_WORDS, NO_WORDS] } = difference ?? {};
    const quotes: [Quote, Quote] = [
      { fact: one.fact, passage: one.passage, atIssue: atIssue[0] },
      { fact: other.fact, passage: other.passage, atIssue: atIssue[1] },
    ];
    const order = (quote: Quote) => `${stanceOf(kind, quote)}\n${quote.fact.quote}`;
    quotes.sort((a, b) => order(a).localeCompare(order(b), "en", { numeric: true }));
    const key = dismissalKey(quotes);
    const stored = settlements.get(key);
    const settlement = stored ? settlementOf(stored, quotes) : null;
    return { id: pairId(quotes.map(placeOf)), key, kind, strength, quotes, settlement };
  };
}

export async function comparisonOf(collectionId: string): Promise<Comparison> {
  const [run] = await comparisonRuns(collectionId);
  const done = new Set((run ? await readEvents(run.id) : []).map(({ step }) => step));
  const documents = await holdingsOf(collectionId);
  return {
    run: run ? { id: run.id, status: run.status, message: run.message, at: run.createdAt } : null,
    documents: documents.length,
    compared: documents.filter(({ id }) => done.has(stepKeyOf(id))).length,
  };
}

async function listed(collectionId: string, askedFor?: Pair): Promise<{ entries: ListedEntry[]; id?: string }> {
  const events = await Promise.all((await comparisonRuns(collectionId)).map(({ id }) => readEvents(id)));
  const found = events.flat().flatMap((event) => (event.type === "document.compared" ? event.pairs : []));
  const settled = await settlementsOf(collectionId);
  const read = pairReader(collectionId, settled);
  const pairs = new Map<string, ReadPair>();
  let last: ReadPair | null = null;
  for (const pair of [...found, ...settled.map((row) => row.pair), ...(askedFor ? [askedFor] : [])]) {
    last = await read(pair);
    if (last && !pairs.has(last.id)) pairs.set(last.id, last);
  }
  return { entries: entriesOf([...pairs.values()]), id: last?.id };
}

/** What still stands of all that was found or settled, worst first. */
export async function listEntries(collectionId: string): Promise<ListedEntry[]> {
  return (await listed(collectionId)).entries;
}

/** The entry that holds a pair. An id names both places, so it outlives a new version, and needs no run. */
export async function findEntry(collectionId: string, id: string): Promise<ListedEntry | null> {
  const places = placesOfId(id);
  if (!places) return null;
  const now = await listed(collectionId, { places, strength: UNMEASURED });
  return now.entries.find(({ pairs }) => pairs.some((pair) => pair.id === now.id)) ?? null;
}
