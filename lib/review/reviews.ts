import { loadArticle } from "#db/articles/articles";
import { changeReview, loadReview, type ReviewChange } from "#db/articles/reviews";
import { findRevision } from "#db/articles/revisions";
import type { Member } from "#lib/domain/accounts/access";
import type { Article } from "#lib/domain/article/article";
import { claimsOf, type PlacedSentence, type Sentence } from "#lib/domain/article/body";
import { newId } from "#lib/domain/ids";
import type { Audit } from "#lib/domain/review/audit-rows";
import { findSentence } from "#lib/domain/review/mend";
import type { Review, Stamp } from "#lib/domain/review/review";
import { staleSentences } from "#lib/staleness/staleness";

// A label or a column name says whom a sentence is about, so a reviewer is shown a change to either.
const asRead = ({ sentence, block }: PlacedSentence) => JSON.stringify([sentence.id, block.label, block.columns]);

async function lastPassOf(article: Article, { handovers }: Review): Promise<Audit["lastPass"]> {
  const pass = handovers.findLast(({ state }) => state === "returned" || state === "signed") ?? handovers[0];
  const before = pass && pass.revision < article.number && (await findRevision(article.id, pass.revision));
  if (!before) return { revision: article.number, changedIds: [] };
  const known = new Set(claimsOf(before.sections).map(asRead));
  const changed = claimsOf(article.sections).filter((placed) => !known.has(asRead(placed)));
  return { revision: before.number, changedIds: changed.map(({ sentence }) => sentence.id) };
}

/** Only the latest revision is compared with its sources. */
export async function loadAudit(article: Article): Promise<Audit> {
  const review = await loadReview(article.id);
  const ids = new Set(claimsOf(article.sections).map(({ sentence }) => sentence.id));
  return {
    sections: article.sections,
    findings: Object.fromEntries(Object.entries(article.findings).filter(([id]) => ids.has(id))),
    review,
    stale: article.number === article.latestRevision ? await staleSentences(article.id) : [],
    lastPass: await lastPassOf(article, review),
  };
}

export const stampOf = ({ name }: Member, revision: number): Stamp => ({ name, at: Date.now(), revision });

/** Changes the review of the revision that the member was looking at, with every rule judged under the lock. */
export async function changeAudit(
  articleId: string,
  revision: number,
  plan: (audit: Audit) => ReviewChange,
): Promise<void> {
  const audit = await loadAudit(await loadArticle(articleId));
  await changeReview(articleId, revision, (review) => plan({ ...audit, review }));
}

type Note = { articleId: string; sentenceId: string; text: string; suggestion?: Sentence[] | null };

export async function addComment({ articleId, suggestion = null, ...note }: Note, member: Member): Promise<void> {
  const article = await loadArticle(articleId);
  const sentence = findSentence(article, note.sentenceId).sentence.text;
  const comment = { id: newId(), ...note, sentence, suggestion, ...stampOf(member, article.number) };
  await changeReview(articleId, article.number, () => ({ comment }));
}
