import type { Passage, Unit } from "#lib/domain/library/document";

/** How well a line answers a question, beside other lines. A point of its score is about a model's logit. */
export type Rating = {
  passage: Passage;
  unit: Unit;
  score: number;
  /** Where in the passage the words that answer begin, as far as that is known. */
  at: number;
};
