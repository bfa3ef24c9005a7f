import type { ReactNode } from "react";
import { Chip, type Tone } from "#components/ui/chip";
import { REVIEW_STATE_NAMES, type ReviewState } from "#lib/domain/review/review";

const TONES: Record<ReviewState, Tone> = { draft: "neutral", "in-review": "info", returned: "warn", signed: "good" };

/** `stale` says that a source has changed, which puts a sign-off out of date. */
export function StateChip({ state, stale }: { state: ReviewState; stale?: boolean }): ReactNode {
  if (state === "signed" && stale) return <Chip tone="warn">Signed, out of date</Chip>;
  return <Chip tone={TONES[state]}>{REVIEW_STATE_NAMES[state]}</Chip>;
}
