import { z } from "zod";
import { loadArticle } from "#db/articles/articles";
import { changeReview, loadReview, type ReviewChange } from "#db/articles/reviews";
import { findRevision } from "#db/articles/revisions";
import type { Member } from "#lib/domain/accounts/access";
import type { Article } from "#lib/domain/article/article";
import { claimsOf, type PlacedSentence, type Sentence } from "#lib/domain/article/body";
import { newId } from "#lib/domain/ids";
import { Problem, parseInput } from "#lib/domain/problem";
import { type Audit, auditRows } from "#lib/domain/review/audit-rows";
import { findSentence } from "#lib/domain/review/mend";
import { choiceSchema, type Handover, REVIEW_LIMITS, type Review, type Stamp } from "#lib/domain/review/review";
import { signOffBlockers } from "#lib/domain/review/sign-off";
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

const stampOf = ({ name }: Member, revision: number): Stamp => ({ name, at: Date.now(), revision });

/** The first decision on a draft starts its review, and going back on a signed sentence opens it again. */
function opening({ state }: Review, stamp: Stamp, accepting: boolean): Handover | undefined {
  const opens = state === "draft" || (state === "signed" && !accepting);
  return opens ? { ...stamp, state: "in-review", note: "" } : undefined;
}

const noteSchema = z.string().trim().max(REVIEW_LIMITS.note, `A note may have ${REVIEW_LIMITS.note} characters`);

const decisionSchema = z.object({
  sentenceId: z.string(),
  /** Null takes a decision back. */
  choice: choiceSchema.nullable(),
  seen: z.array(z.string().max(20)).max(10),
});
export type DecisionInput = z.infer<typeof decisionSchema>;

export async function decide(articleId: string, member: Member, input: DecisionInput): Promise<void> {
  const { sentenceId, choice, seen } = parseInput(decisionSchema, input);
  const article = await loadArticle(articleId);
  findSentence(article, sentenceId);
  const stamp = stampOf(member, article.number);
  await changeReview(articleId, article.number, (review) => ({
    handover: opening(review, stamp, choice === "accepted"),
    ...(choice
      ? { decisions: [{ ...stamp, sentenceId, choice, seen, memberId: member.id, bulk: false }] }
      : { undecide: sentenceId }),
  }));
}

/** Changes the review of the revision that the member was looking at, with every rule judged under the lock. */
async function changeAudit(articleId: string, revision: number, plan: (audit: Audit) => ReviewChange): Promise<void> {
  const audit = await loadAudit(await loadArticle(articleId));
  await changeReview(articleId, revision, (review) => plan({ ...audit, review }));
}

/** Accepts every sentence that is neither flagged nor decided. */
export async function acceptSupported(articleId: string, member: Member, revision: number): Promise<void> {
  const stamp = stampOf(member, revision);
  const decision = { ...stamp, choice: "accepted" as const, seen: [], memberId: member.id, bulk: true };
  await changeAudit(articleId, revision, (audit) => ({
    handover: opening(audit.review, stamp, true),
    decisions: auditRows(audit)
      .filter(({ standing }) => standing === "sound")
      .map(({ sentence }) => ({ ...decision, sentenceId: sentence.id })),
  }));
}

export async function addComment(
  articleId: string,
  member: Member,
  { sentenceId, text, suggestion = null }: { sentenceId: string; text: string; suggestion?: Sentence[] | null },
): Promise<void> {
  const said = parseInput(suggestion ? noteSchema : noteSchema.min(1, "Type a note"), text);
  const article = await loadArticle(articleId);
  const { sentence } = findSentence(article, sentenceId);
  const comment = { id: newId(), sentenceId, sentence: sentence.text, text: said, suggestion };
  await changeReview(articleId, article.number, () => ({
    comment: { ...comment, ...stampOf(member, article.number) },
  }));
}

export async function sendForReview(articleId: string, member: Member, revision: number, note: string): Promise<void> {
  const handover: Handover = { ...stampOf(member, revision), state: "in-review", note: parseInput(noteSchema, note) };
  await changeReview(articleId, revision, ({ state }) => {
    if (state === "in-review") throw new Problem("conflict", "This article is already in review.");
    return { handover };
  });
}

export async function returnForChanges(
  articleId: string,
  member: Member,
  revision: number,
  note: string,
): Promise<void> {
  const handover: Handover = { ...stampOf(member, revision), state: "returned", note: parseInput(noteSchema, note) };
  await changeAudit(articleId, revision, (audit) => {
    const { comments } = audit.review;
    const explained = auditRows(audit).some(
      ({ sentence, standing }) =>
        standing === "rejected" ||
        standing === "stale" ||
        comments.some(({ sentenceId }) => sentenceId === sentence.id),
    );
    if (explained || handover.note) return { handover };
    throw new Problem("invalid", "Say what should change: write a note here, or reject or comment on a sentence.");
  });
}

export async function signOff(articleId: string, member: Member, revision: number): Promise<void> {
  await changeAudit(articleId, revision, (audit) => {
    if (audit.review.state === "signed") throw new Problem("conflict", `Revision ${revision} is already signed.`);
    const blockers = signOffBlockers(auditRows(audit), member.id).map(({ text }) => text);
    if (blockers.length > 0) throw new Problem("conflict", `It cannot be signed yet. ${blockers.join(" ")}`);
    return { handover: { ...stampOf(member, revision), state: "signed", note: "" } };
  });
}
