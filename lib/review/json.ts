import { loadReview } from "#db/articles/reviews";
import type { Article } from "#lib/domain/article/article";
import { claimsOf } from "#lib/domain/article/body";
import type { Choice, ReviewState, Stamp } from "#lib/domain/review/review";
import { currentSignOff } from "./reviews";

type StampJson = Omit<Stamp, "at"> & { at: string };

export type ReviewJson = {
  state: ReviewState;
  decisions: (StampJson & { sentenceId: string; decision: Choice; bulk: boolean })[];
  comments: (StampJson & { sentenceId: string; text: string; suggestion: string | null })[];
  signOff: (StampJson & { outOfDate: string | null }) | null;
};

const stampJson = ({ name, at, revision }: Stamp): StampJson => ({ name, at: new Date(at).toISOString(), revision });

/** The `review` of the article JSON: what bears on this revision's sentences, and this revision's own sign-off. */
export async function reviewJson(article: Article): Promise<ReviewJson> {
  const review = await loadReview(article.id);
  const latest = await currentSignOff(article, review);
  const signOff = latest?.revision === article.number ? latest : null;
  const ids = new Set(claimsOf(article.sections).map(({ sentence }) => sentence.id));
  const ofOlderRevision = signOff ? "signed" : "draft";
  return {
    state: article.number === article.latestRevision ? review.state : ofOlderRevision,
    decisions: [...ids].flatMap((sentenceId) => {
      const decision = review.decisions[sentenceId];
      return decision ? [{ sentenceId, decision: decision.choice, bulk: decision.bulk, ...stampJson(decision) }] : [];
    }),
    comments: review.comments
      .filter(({ sentenceId }) => ids.has(sentenceId))
      .map((comment) => ({
        sentenceId: comment.sentenceId,
        text: comment.text,
        suggestion: comment.suggestion?.map(({ text }) => text).join(" ") ?? null,
        ...stampJson(comment),
      })),
    signOff: signOff && { ...stampJson(signOff), outOfDate: signOff.outOfDate },
  };
}
