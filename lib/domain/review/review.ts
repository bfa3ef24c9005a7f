import { z } from "zod";
import type { Sentence } from "#lib/domain/article/body";

export const REVIEW_LIMITS = { note: 2000, wording: 4000 } as const;

export const REVIEW_STATES = ["draft", "in-review", "returned", "signed"] as const;
export const reviewStateSchema = z.enum(REVIEW_STATES);
export type ReviewState = z.infer<typeof reviewStateSchema>;

export const REVIEW_STATE_NAMES: Record<ReviewState, string> = {
  draft: "Draft",
  "in-review": "In review",
  returned: "Returned for changes",
  signed: "Signed",
};

/** Who did something, when, and to which revision. */
export type Stamp = { name: string; at: number; revision: number };

export const choiceSchema = z.enum(["accepted", "rejected"]);
export type Choice = z.infer<typeof choiceSchema>;

/** It is keyed by the sentence's id, so an acceptance lasts for as long as the sentence's words and citations do. */
export type Decision = Stamp & {
  sentenceId: string;
  choice: Choice;
  memberId: string;
  /** Made with the other supported sentences at once, so no sign that anyone read its passage. */
  bulk: boolean;
  /** The concerns that the reviewer was shown. An acceptance does not cover one that is raised later. */
  seen: string[];
  /** Set on a rejection that has followed its sentence through changes: the ids it had, and the words rejected. */
  carried: { sentenceIds: string[]; text: string } | null;
};

export type Comment = Stamp & {
  id: string;
  sentenceId: string;
  /** The sentence's words, which outlive it here. */
  sentence: string;
  text: string;
  /** Wording proposed in the sentence's place, for a writer to apply. */
  suggestion: Sentence[] | null;
};

/** A move from one state to another. */
export type Handover = Stamp & { state: ReviewState; note: string };

export type Review = {
  /** Of the latest revision. Saving a signed article makes it a draft again. */
  state: ReviewState;
  /** The latest sign-off, which may be of an earlier revision. */
  signOff: Stamp | null;
  /** Oldest first, as are the comments. */
  handovers: Handover[];
  /** By sentence id, those of earlier revisions included. */
  decisions: Record<string, Decision>;
  comments: Comment[];
  /** Of the runs that can change a verdict: whether one is at work, whether the last check broke off, how many ended. */
  checks: { underway: boolean; stopped: boolean; ended: number };
};

/** `outOfDate` says why it no longer vouches for the text. */
export type SignOff = Stamp & { outOfDate: string | null };

/** What every screen and export says of a revision. The latest one also tells of an earlier revision's sign-off. */
export function signOffOf(
  { handovers }: Pick<Review, "handovers">,
  { number, latestRevision }: { number: number; latestRevision: number },
  stale: boolean,
  whatChanged = "the article has been changed since",
): SignOff | null {
  const own = handovers.filter(({ revision }) => revision === number || number === latestRevision);
  const signed = own.findLast(({ state }) => state === "signed");
  if (!signed) return null;
  const { name, at, revision } = signed;
  const causes = [
    revision !== number && whatChanged,
    stale && "a source has changed since",
    own.at(-1) !== signed && "the review has been opened again",
  ];
  return { name, at, revision, outOfDate: causes.find(Boolean) || null };
}

/** A sentence's notes, with those on its earlier wordings for as long as their rejection stands. */
export function notesOn({ comments, decisions }: Review, sentenceId: string): Comment[] {
  const ids = [sentenceId, ...(decisions[sentenceId]?.carried?.sentenceIds ?? [])];
  return comments.filter((comment) => ids.includes(comment.sentenceId));
}

/** When a rejected sentence was last rejected or written about by someone other than `name`; else 0. */
export function lastWordOn(review: Review, sentenceId: string, name: string): number {
  const decision = review.decisions[sentenceId];
  if (decision?.choice !== "rejected") return 0;
  return Math.max(0, ...[decision, ...notesOn(review, sentenceId)].map((said) => (said.name === name ? 0 : said.at)));
}
