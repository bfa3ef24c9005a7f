import { loadArticle } from "#db/articles/articles";
import { saveRevision } from "#db/articles/revisions";
import { versionsOf } from "#db/library/documents";
import { passagesOfDocument } from "#db/library/passages";
import { type Article, evidenceOf } from "#lib/domain/article/article";
import { citationNumbers } from "#lib/domain/article/body";
import type { Document, Passage } from "#lib/domain/library/document";
import { Problem } from "#lib/domain/problem";
import { readUnits, wordingKey } from "#lib/domain/review/stale";
import { NEW_FACTS, type Offer, procedureOf } from "#lib/domain/run/research";
import { quoteBlocks } from "#lib/storm/evidence/quote-blocks";
import { changedAmong } from "./staleness";

/** Makes a test for words that their document did not have at the time `since`. */
export function newSince(since: number): (passage: Passage, quote: string) => Promise<boolean> {
  const earlier = new Map<string, Set<string>>();
  async function wordsBefore({ collectionId, origin }: Document): Promise<Set<string>> {
    const version = (await versionsOf(collectionId, origin)).find(({ addedAt }) => addedAt <= since);
    return new Set(readUnits(version ? await passagesOfDocument(version.id) : []).map(({ key }) => key));
  }
  return async ({ document }, quote) => {
    if (document.addedAt <= since) return false;
    if (!earlier.has(document.id)) earlier.set(document.id, await wordsBefore(document));
    return !earlier.get(document.id)?.has(wordingKey(quote));
  };
}

/** The wording of every quote that the article cites. */
export function citedWordings({ research, sections }: Article): Set<string> {
  const evidence = evidenceOf(research);
  return new Set([...citationNumbers(sections).keys()].map((id) => wordingKey(evidence.get(id)?.fact.quote ?? "")));
}

/** The new facts that the article does not cite yet and whose sources still say them, the latest first. */
export async function offersOf(article: Article): Promise<Offer[]> {
  const evidence = evidenceOf(article.research);
  const cited = citationNumbers(article.sections);
  const wordings = citedWordings(article);
  const turns = article.research.turns.filter(({ personaId }) => personaId === NEW_FACTS.id).reverse();
  const changed = await changedAmong(turns.flatMap(({ facts }) => facts.map(({ id }) => id)));
  return turns.flatMap((question) => {
    const found = question.facts.flatMap(({ id }) => evidence.get(id) ?? []);
    return [...Map.groupBy(found, (one) => procedureOf(one) ?? one.fact.id).values()]
      .filter((piece) => !piece.some(({ fact }) => cited.has(fact.id) || changed.has(fact.id)))
      .filter((piece) => !piece.every(({ fact }) => wordings.has(wordingKey(fact.quote))))
      .map((piece) => ({ question, evidence: piece }));
  });
}

type Addition = { articleId: string; revision: number; factId: string; sectionIndex: number; author: string };

/** Adds an offered fact to the end of a section, in the source's words, as a new revision. */
export async function addOffer({ articleId, revision, factId, sectionIndex, author }: Addition): Promise<void> {
  const article = await loadArticle(articleId, revision);
  const offer = (await offersOf(article)).find(({ evidence }) => evidence[0]?.fact.id === factId);
  if (!offer || !article.sections[sectionIndex]) {
    throw new Problem("not-found", "That fact or section is no longer on offer. Reload the page.");
  }
  const sections = article.sections.map((section, index) =>
    index === sectionIndex ? { ...section, blocks: [...section.blocks, ...quoteBlocks(offer.evidence)] } : section,
  );
  const content = { title: article.title, sections, heldBack: article.heldBack };
  await saveRevision({ articleId, after: revision, content, author, note: "Added a new fact" });
}
