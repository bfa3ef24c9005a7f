import { setImmediate } from "node:timers/promises";
import { passagesOfDocument } from "#db/library/passages";
import { likeness, type ReadFact } from "#lib/domain/checking/conflicts";
import { differenceOf, impliedSubject, readSentence } from "#lib/domain/disagreements/difference";
import { isSameCase, laysDown } from "#lib/domain/disagreements/same-case";
import type { Passage } from "#lib/domain/library/document";
import { type Evidence, evidenceAt } from "#lib/domain/run/research";
import { searchLibrary } from "#lib/search/search";

/** Enough that a sentence which many pages repeat still meets the one page that differs. */
const PASSAGES = 16;
const LONGEST_QUERY = 1000;
/** Passages on either side: all of a page, or a chapter of a book. */
const NEAR = 50;
const REMEMBERED_PASSAGES = 5000;

export type Candidate = [ReadFact, ReadFact];

/** Makes a function that picks, without any model, the pairs worth judging for some sentences. */
export function candidateFinder(
  collectionId: string,
  common: Set<string>,
  signal: AbortSignal,
): (sentences: Evidence[]) => AsyncGenerator<Candidate> {
  const read = new Map<string, ReadFact[]>();
  function sentencesIn(passage: Passage): ReadFact[] {
    if (read.size > REMEMBERED_PASSAGES) read.clear();
    const sentences =
      read.get(passage.id) ??
      passage.units.filter(({ kind }) => kind !== "code").map((unit) => readSentence(evidenceAt(passage, unit)));
    read.set(passage.id, sentences);
    return sentences;
  }

  /** A document that also says what `one` says knows of both, and so means two cases. */
  async function saysBoth(one: ReadFact, other: ReadFact): Promise<boolean> {
    const { document, ordinal } = other.passage;
    const alike = likeness(one.terms, other.terms);
    const near = await passagesOfDocument(document.id, { from: ordinal - NEAR, to: ordinal + NEAR });
    return near.flatMap(sentencesIn).some((it) => likeness(one.terms, it.terms) >= alike && !differenceOf(one, it));
  }

  return async function* (sentences) {
    for (const one of sentences.values().map(readSentence).filter(laysDown)) {
      // Lets the worker keep its lease and hear a cancellation.
      await setImmediate();
      signal.throwIfAborted();
      const hits = await searchLibrary({
        collectionIds: [collectionId],
        leaveOut: [one.passage.document.origin],
        query: `${impliedSubject(one)} ${one.fact.quote}`.slice(0, LONGEST_QUERY),
        topK: PASSAGES,
        mode: "lexical",
      });
      for (const other of hits.flatMap((hit) => sentencesIn(hit.passage))) {
        const difference = differenceOf(one, other);
        if (!difference || !isSameCase(one, other, difference, common)) continue;
        if (!(await saysBoth(one, other)) && !(await saysBoth(other, one))) yield [one, other];
      }
    }
  };
}
