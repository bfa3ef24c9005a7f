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

/** It is keyed by the sentence's id, so it lasts for as long as the sentence's words and citations do. */
export type Decision = Stamp & {
  sentenceId: string;
  choice: Choice;
  memberId: string;
  /** Made with the other supported sentences at once, so no sign that anyone read its passage. */
  bulk: boolean;
  /** The concerns that the reviewer was shown. An acceptance does not cover one that is raised later. */
  seen: string[];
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
};

/** Why the latest sign-off no longer vouches for the article, or null if it does or there is none. */
export function whyOutOfDate(review: Pick<Review, "state" | "signOff">, latest: number, stale: boolean): string | null {
  if (!review.signOff) return null;
  if (review.signOff.revision !== latest) return "the article has been changed since";
  if (stale) return "a source has changed since";
  return review.state === "signed" ? null : "the review has been opened again";
}
