import { figuresIn } from "#lib/domain/checking/figures";
import type { Finding, Flag } from "#lib/domain/checking/verdict";

type PageFlag = Flag | { kind: "stale"; reason: string };

/** `strength` ranks flags, from 0 to 1, worst highest. A contradiction has 0.5 or more, and any other flag less. */
export type RankedFlag = PageFlag & { strength: number };

const MOST: Record<Exclude<PageFlag["kind"], "contradicted">, number> = {
  stale: 0.49,
  conflict: 0.45,
  partial: 0.4,
  scope: 0.35,
  heading: 0.3,
  unsupported: 0.25,
  uncited: 0.25,
  unchecked: 0.1,
};

/** A reader acts on a price or a deadline, so a wrong one ranks above a wrong name. */
export function gravityOf(finding: Pick<Finding, "atIssue"> | null): number {
  return finding?.atIssue?.said.some((words) => figuresIn(words).some(({ measure }) => measure)) ? 1 : 0.75;
}

/** `certainty`, from 0 to 1, is less for evidence that was searched for than for evidence that is cited. */
export function ranked(flag: PageFlag, certainty = 1): RankedFlag {
  const strength = (flag.kind === "contradicted" ? 1 + certainty : MOST[flag.kind] * (1 + certainty)) / 2;
  return { ...flag, strength: Math.round(strength * 1000) / 1000 };
}
