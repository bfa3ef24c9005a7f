import type { Finding } from "#lib/domain/verdict";
import { isQuoted } from "./quoted";
import { type Claim, objectionTo } from "./rules";

export type Judgement = Pick<Finding, "verdict" | "score" | "reason">;
export type CheckOptions = { signal?: AbortSignal; rulesOnly?: boolean };

export const QUOTED: Judgement = { verdict: "quoted", score: 1, reason: "These are the source's own words." };

/** A verdict on each claim. On rules alone, a claim that they have nothing against reads `unchecked`. */
export async function checkClaims(claims: Claim[], { signal }: CheckOptions = {}): Promise<Judgement[]> {
  return claims.map((claim) => {
    signal?.throwIfAborted();
    if (isQuoted(claim.claim, claim.evidence)) return QUOTED;
    const objection = objectionTo(claim);
    if (objection) return { ...objection, score: 0 };
    return {
      verdict: "unchecked",
      score: 0.5,
      reason: "Its figures match the source, but its meaning was not checked.",
    };
  });
}
