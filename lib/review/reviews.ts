import { loadArticle } from "#db/articles/articles";
import { changeReview, loadReview, type ReviewChange } from "#db/articles/reviews";
import { findRevision, listRevisions } from "#db/articles/revisions";
import { listMembers } from "#db/team/members";
import { findVerifiedPage } from "#db/verification/pages";
import { LOCAL_MEMBER, type Member } from "#lib/domain/accounts/access";
import type { Article } from "#lib/domain/article/article";
import { claimsOf, type Sentence } from "#lib/domain/article/body";
import { newId } from "#lib/domain/ids";
import type { Audit } from "#lib/domain/review/audit-rows";
import { findSentence } from "#lib/domain/review/mend";
import { type Review, type SignOff, type Stamp, signOffOf } from "#lib/domain/review/review";
import { type Changes, changesSince } from "#lib/domain/review/second-pass";
import { successorsOf } from "#lib/domain/review/successors";
import type { VerifiedPage } from "#lib/domain/verification/verified-page";
import { restsOnChangedSource, staleSentences } from "#lib/staleness/staleness";

/** What the Audit desk shows. */
export type Reviewed = Article | VerifiedPage;

export async function loadReviewed(id: string): Promise<Reviewed> {
  return (await findVerifiedPage(id)) ?? loadArticle(id);
}

/** The sentences that read differently than in an earlier revision. */
export async function changedAfter(number: number, article: Reviewed): Promise<Changes["sentences"]> {
  const earlier = number < article.number && (await findRevision(article.id, number));
  return earlier ? changesSince([earlier], article).sentences : {};
}

/** An address with an id that never existed must not load a long history whole. */
const REVISIONS_SEARCHED = 20;

/** The id of what a sentence has been reworded to. Its own, if it is unchanged or nothing continues it. */
export async function followSentence(article: Reviewed, sentenceId: string): Promise<string> {
  const oldest = Math.max(1, article.number - REVISIONS_SEARCHED);
  for (let number = article.number; number >= oldest; number--) {
    const sections = (number === article.number ? article : await findRevision(article.id, number))?.sections ?? [];
    if (claimsOf(sections).some(({ sentence }) => sentence.id === sentenceId))
      return successorsOf(sections, article.sections).get(sentenceId)?.[0]?.sentence.id ?? sentenceId;
  }
  return sentenceId;
}

/** A return ends no second pass: what a reviewer has not read by then is still to be read before a sign-off. */
async function changesOf(article: Reviewed, review: Review): Promise<Changes> {
  const handovers = review.handovers.filter(({ revision }) => revision <= article.number);
  const start = Math.max(
    0,
    handovers.findLastIndex(({ state }) => state === "signed"),
  );
  const passes = handovers.slice(start).filter(({ state }, at) => at === 0 || state === "returned");
  const numbers = new Set(passes.map(({ revision }) => revision).filter((number) => number < article.number));
  const revisions = await Promise.all([...numbers].map((number) => findRevision(article.id, number)));
  const changes = changesSince(
    revisions.filter((revision) => revision !== null),
    article,
  );
  // A sentence keeps its id when its label or link changes, so an acceptance may be of another reading than today's.
  const accepted = Object.entries(changes.sentences).flatMap(([id, { since }]) => {
    const { choice, revision = 0 } = review.decisions[id] ?? {};
    return choice === "accepted" && revision > since && revision < article.number ? { id, revision } : [];
  });
  for (const [revision, own] of Map.groupBy(accepted, (one) => one.revision)) {
    const later = await changedAfter(revision, article);
    for (const { id } of own) if (later[id]) changes.sentences[id] = later[id];
  }
  return changes;
}

export async function currentSignOff(article: Article, review: Review): Promise<SignOff | null> {
  return review.signOff && signOffOf(review, article, await restsOnChangedSource(article));
}

/** The members whose rejections this one may answer and not lift: all others, unless they only review this article. */
export async function bindingReviewers(articleId: string, member: Member): Promise<string[]> {
  if (member.role === "reviewer" || member.id === LOCAL_MEMBER.id) return [];
  const others = (await listMembers()).filter(({ id }) => id !== member.id);
  // What was written from the command line, or before there were accounts, is most likely an admin's own work.
  const wrote = (await listRevisions(articleId)).some(({ author }) => !others.some(({ name }) => name === author));
  return member.role === "admin" && !wrote ? [] : others.map(({ id }) => id);
}

/** Only the latest revision is compared with its sources. */
export async function loadAudit(article: Reviewed): Promise<Audit> {
  const review = await loadReview(article.id);
  if ("results" in article) {
    const { sections, findings, results } = article;
    const signOff = signOffOf(review, article, false, "the page or its flags have changed since");
    return { sections, findings, results, review, stale: [], signOff, changes: await changesOf(article, review) };
  }
  const ids = new Set(claimsOf(article.sections).map(({ sentence }) => sentence.id));
  return {
    sections: article.sections,
    findings: Object.fromEntries(Object.entries(article.findings).filter(([id]) => ids.has(id))),
    review,
    stale: article.number === article.latestRevision ? await staleSentences(article.id) : [],
    signOff: await currentSignOff(article, review),
    changes: await changesOf(article, review),
  };
}

export const stampOf = ({ name }: Member, revision: number): Stamp => ({ name, at: Date.now(), revision });

/** Changes the review of the revision that the member was looking at, with every rule judged under the lock. */
export async function changeAudit(
  articleId: string,
  revision: number,
  plan: (audit: Audit) => ReviewChange,
): Promise<void> {
  const { checks } = await loadReview(articleId);
  const audit = await loadAudit(await loadReviewed(articleId));
  await changeReview(articleId, revision, (review) => {
    // The findings were read outside the lock. They are final only if no check was at work at any time since.
    const underway = checks.underway || review.checks.underway || checks.ended !== review.checks.ended;
    return plan({ ...audit, review: { ...review, checks: { ...review.checks, underway } } });
  });
}

type Note = { articleId: string; sentenceId: string; text: string; suggestion?: Sentence[] | null };

export async function addComment({ articleId, suggestion = null, ...note }: Note, member: Member): Promise<void> {
  const article = await loadReviewed(articleId);
  const sentence = findSentence(article, note.sentenceId).sentence.text;
  const comment = { id: newId(), ...note, sentence, suggestion, ...stampOf(member, article.number) };
  await changeReview(articleId, article.number, () => ({ comment }));
}
