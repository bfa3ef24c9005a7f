import { BRIEF_LIMITS, type Brief } from "./brief";

export type Budget = {
  /** The most that each stage makes. Re-asks, retries and people's questions are counted apart. */
  stages: { perspectives: number; interviews: number; outline: number; sections: number; polish: number };
  /** 2 + 2T(P+1) + 2 + S + 1 at most. */
  calls: number;
  /** The optional judge: one call a section, and one for the lead. */
  judgeCalls: number;
  /** The most calls that must wait for one another. */
  longestChain: number;
};

type Knobs = Pick<Brief, "writer" | "perspectives" | "turns" | "outline" | "modelJudge">;

/** The model calls of a run, known before it starts. `sections` defaults to the most that it may write. */
export function budgetOf(brief: Knobs, sections = brief.outline.length || BRIEF_LIMITS.sections): Budget {
  const paid = (calls: number) => (brief.writer === "model" ? calls : 0);
  const ownOutline = brief.outline.length > 0;
  const stages = {
    perspectives: paid(brief.perspectives > 0 ? 2 : 0),
    interviews: paid(2 * brief.turns * (brief.perspectives + 1)),
    // An outline of the writer's own is not drafted or revised, but a section without evidence costs a question.
    outline: paid(ownOutline ? 2 * brief.outline.length : 2),
    sections: paid(sections),
    polish: paid(1),
  };
  const judgeCalls = paid(brief.modelJudge ? sections + 1 : 0);
  return {
    stages,
    calls: Object.values(stages).reduce((sum, calls) => sum + calls),
    judgeCalls,
    longestChain: stages.perspectives + paid(2 * brief.turns + (ownOutline ? 2 : 1) + 2) + Math.min(judgeCalls, 1),
  };
}
