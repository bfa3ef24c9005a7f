import { loadPassages } from "#db/library/passages";
import type { Article } from "#lib/domain/article/article";
import { evidenceOf } from "#lib/domain/article/article";
import type { Passage } from "#lib/domain/library/document";
import { type PassageRange, readUnits, type StaleSentence, wordingKey } from "#lib/domain/review/stale";
import { searchLibrary } from "#lib/search/search";

/** The same words in another document, as when a file was renamed or a section moved to a page of its own. */
async function elsewhere({ brief, research }: Article, { factId, oldQuote }: StaleSentence): Promise<PassageRange[]> {
  const heading = (passage?: Passage) => wordingKey(passage?.headings.at(-1) ?? passage?.document.title ?? "");
  const was = heading(evidenceOf(research).get(factId)?.passage);
  const { collectionIds, leaveOut } = brief;
  const hits = await searchLibrary({
    collectionIds,
    leaveOut,
    query: oldQuote.slice(0, 1000),
    topK: 10,
    mode: "lexical",
  });
  // Under another heading the same words may be another product's rule.
  const found = readUnits(hits.map(({ passage }) => passage)).find(
    ({ key, passage }) => key === wordingKey(oldQuote) && heading(passage) === was,
  );
  return found ? [{ passageId: found.passage.id, start: found.unit.start, end: found.unit.end }] : [];
}

/** Where the words stand that take a stale fact's place. For a renumbered step that is its whole procedure. */
export async function successorRanges(article: Article, stale: StaleSentence): Promise<PassageRange[]> {
  const [first] = stale.places;
  if (!first) return elsewhere(article, stale);
  if (!stale.renumbered) return stale.places;
  const units = (await loadPassages([first.passageId]))[0]?.units ?? [];
  const procedure = units.find(({ start }) => start === first.start)?.procedure;
  return units
    .filter((unit) => unit.procedure === procedure)
    .map(({ start, end }) => ({ passageId: first.passageId, start, end }));
}
