import { type Article, evidenceOf } from "#lib/domain/article/article";
import { citationNumbers } from "#lib/domain/article/body";
import type { Passage } from "#lib/domain/library/document";
import { type Entry, readUnits, type StaleSentence, scopeKey, wordingKey } from "#lib/domain/review/stale";
import { type Evidence, evidenceAt, scopeOf } from "#lib/domain/run/research";
import { searchLibrary } from "#lib/search/search";
import { type Compared, compareQuote } from "./compare-quote";
import type { TakesBack } from "./takes-back";
import { loadVersions, type Versions } from "./versions";

/** What stands in a fact's place now. `moved`: it left a list or section that is still there, or joined another. */
export type Successor = Compared & { versions: Versions; old: Entry[]; moved: boolean };

/** Without the title, which no part of a document can leave. */
export const placeOf = ({ passage, unit }: Entry): string[] => scopeOf(evidenceAt(passage, unit)).slice(1);

/** The same words in another document, as when a file was renamed or a section moved to a page of its own. */
async function elsewhere({ brief }: Article, { fact, passage: was }: Evidence): Promise<Entry[]> {
  const heading = (passage: Passage) => wordingKey(passage.headings.at(-1) ?? passage.document.title);
  const { collectionIds, leaveOut } = brief;
  const query = fact.quote.slice(0, 1000);
  const hits = await searchLibrary({ collectionIds, leaveOut, query, topK: 10, mode: "lexical" });
  // Under another heading the same words may be another product's rule.
  return readUnits(hits.map(({ passage }) => passage))
    .filter(({ key, passage }) => key === wordingKey(fact.quote) && heading(passage) === heading(was))
    .slice(0, 1);
}

function hasMoved(old: Entry | undefined, now: Entry | undefined, versions: Versions): boolean {
  if (!old || !now) return false;
  const { before, after, structureOf, successorOf } = versions;
  // An item's own label makes its scope unique, so its list has to tell.
  const [from, to] = [structureOf(old), structureOf(now)];
  const stayed = from?.members.includes(old) && to?.leadIn ? successorOf(from) : null;
  if (stayed && stayed.leadIn?.key === from?.leadIn?.key && stayed.leadIn?.key !== to?.leadIn?.key) return true;
  const [was, is] = [`${scopeKey(placeOf(old))}\n`, `${scopeKey(placeOf(now))}\n`];
  // It has only gained or lost a level, such as a label.
  if (was === "\n" || is === "\n" || is.startsWith(was) || was.startsWith(is)) return false;
  const holds = (entries: Entry[], place: string) => entries.some((entry) => `${scopeKey(placeOf(entry))}\n` === place);
  return holds(after, was) || holds(before, is);
}

/** By fact id, for every fact that the article cites from a document in which something went stale. */
export async function successorsOf(
  article: Article,
  stale: StaleSentence[],
  takesBack: TakesBack,
): Promise<Map<string, Successor>> {
  const known = evidenceOf(article.research);
  const cited = [...citationNumbers(article.sections).keys()].flatMap((id) => known.get(id) ?? []);
  // Beside the others, the stored comparison found nothing.
  const amended = new Set(stale.flatMap(({ factId, added }) => (added ? [factId] : [])));
  const successors = new Map<string, Successor>();
  for (const [documentId, newDocumentId] of new Map(stale.map((one) => [one.documentId, one.newDocumentId]))) {
    const versions = await loadVersions(documentId, newDocumentId);
    for (const evidence of cited.filter(({ passage }) => passage.document.id === documentId)) {
      const compared = await compareQuote(evidence, versions, amended.has(evidence.fact.id) ? takesBack : null);
      const old = versions.entriesOf(evidence);
      const run = compared.run.length ? compared.run : await elsewhere(article, evidence);
      successors.set(evidence.fact.id, {
        ...compared,
        run,
        versions,
        old,
        moved: hasMoved(old[0], compared.run[0], versions),
      });
    }
  }
  return successors;
}
