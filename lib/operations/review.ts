import { z } from "zod";
import { changeReview } from "#db/articles/reviews";
import { isNameless } from "#lib/domain/accounts/access";
import { Problem } from "#lib/domain/problem";
import { auditRows, isPlainlySupported } from "#lib/domain/review/audit-rows";
import { findSentence } from "#lib/domain/review/mend";
import {
  choiceSchema,
  type Handover,
  lastWordOn,
  REVIEW_LIMITS,
  type Review,
  type Stamp,
} from "#lib/domain/review/review";
import { signOffBlockers } from "#lib/domain/review/sign-off";
import { queueTask } from "#lib/engine/queue";
import { addComment, bindingReviewers, changeAudit, changedAfter, loadReviewed, stampOf } from "#lib/review/reviews";
import { id, ofArticle, ofRevision, operation } from "./operation";

const note = z.string().trim().max(REVIEW_LIMITS.note, `A note may have ${REVIEW_LIMITS.note} characters`);
const handing = { ...ofRevision, note: note.default("") };
/** A null choice takes a decision back. */
const decision = z.object({
  sentenceId: id,
  choice: choiceSchema.nullable(),
  seen: z.array(z.string().max(20)).max(10),
  /** The time of the last rejection or reply that the screen showed. */
  readUntil: z.number().default(0),
});

/** The first decision on a draft starts its review, and going back on a signed sentence opens it again. */
function opening({ state }: Review, stamp: Stamp, accepting: boolean): Handover | undefined {
  const opens = state === "draft" || (state === "signed" && !accepting);
  return opens ? { ...stamp, state: "in-review", note: "" } : undefined;
}

/** `revision` is the one that the screen showed. */
const deciding = { ...ofArticle, revision: ofRevision.revision.optional(), decision };

export const decide = operation("review", deciding, async ({ articleId, revision, decision }, member) => {
  const { sentenceId, choice, seen } = decision;
  const article = await loadReviewed(articleId);
  findSentence(article, sentenceId);
  if (choice === "accepted" && revision && (await changedAfter(revision, article))[sentenceId])
    throw new Problem("conflict", "This sentence's label, link or place has changed meanwhile. Read it again first.");
  const stamp = stampOf(member, article.number);
  const binding = await bindingReviewers(articleId, member);
  await changeReview(articleId, article.number, (review) => {
    const earlier = review.decisions[sentenceId];
    const rejection = earlier?.choice === "rejected" ? earlier : undefined;
    if (rejection && binding.includes(rejection.memberId)) {
      const stands = `${rejection.name} rejected this sentence, and that stands until a reviewer has seen your answer.`;
      throw new Problem("forbidden", `${stands} Reply in a note or reword it, then send it for review.`);
    }
    if (lastWordOn(review, sentenceId, member.name) > decision.readUntil)
      throw new Problem(
        "conflict",
        "Someone has rejected this sentence or replied about it meanwhile. Read that first.",
      );
    const handover = opening(review, stamp, choice === "accepted");
    if (!choice) return { handover, undecide: sentenceId };
    return {
      handover,
      decisions: [{ ...stamp, sentenceId, choice, seen, memberId: member.id, bulk: false, carried: null }],
    };
  });
});

/** Accepts every sentence that is neither flagged, changed nor decided. */
export const acceptSupported = operation("review", ofRevision, ({ articleId, revision }, member) => {
  const stamp = stampOf(member, revision);
  const decision = { ...stamp, choice: "accepted" as const, seen: [], memberId: member.id, bulk: true, carried: null };
  return changeAudit(articleId, revision, (audit) => ({
    handover: opening(audit.review, stamp, true),
    decisions: auditRows(audit)
      .filter(isPlainlySupported)
      .map(({ sentence }) => ({ ...decision, sentenceId: sentence.id })),
  }));
});

export const comment = operation(
  "review",
  { ...ofArticle, sentenceId: id, text: note.min(1, "Type a note") },
  addComment,
);

export const send = operation("write", handing, ({ articleId, revision, note }, member) =>
  changeReview(articleId, revision, ({ state }) => {
    if (state === "in-review") throw new Problem("conflict", "It is already in review.");
    return { handover: { ...stampOf(member, revision), state: "in-review", note } };
  }),
);

export const returnForChanges = operation("review", handing, ({ articleId, revision, note }, member) =>
  changeAudit(articleId, revision, (audit) => {
    const explained = auditRows(audit).some(
      ({ sentence, standing }) =>
        standing === "rejected" ||
        standing === "stale" ||
        audit.review.comments.some(({ sentenceId }) => sentenceId === sentence.id),
    );
    if (explained || note) return { handover: { ...stampOf(member, revision), state: "returned", note } };
    throw new Problem("invalid", "Say what should change: write a note here, or reject or comment on a sentence.");
  }),
);

export const signOff = operation("review", ofRevision, ({ articleId, revision }, member) =>
  changeAudit(articleId, revision, (audit) => {
    if (audit.review.state === "signed") throw new Problem("conflict", `Revision ${revision} is already signed.`);
    const blockers = signOffBlockers(auditRows(audit), audit.review, member.id).map(({ text }) => text);
    if (blockers.length > 0) throw new Problem("conflict", `It cannot be signed yet. ${blockers.join(" ")}`);
    if (isNameless(member)) throw new Problem("invalid", "A sign-off carries a real name. Give yours first.");
    return { handover: { ...stampOf(member, revision), state: "signed", note: "" } };
  }),
);

export const check = operation("review", ofArticle, async ({ articleId }, { name }) => {
  await queueTask(articleId, { kind: "check" }, { author: name });
});
