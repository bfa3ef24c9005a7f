import { BRIEF_LIMITS, type Brief } from "./brief";

export type Budget = {
  /** The most that each stage makes. Re-asks, retries and people's questions are counted apart. */
  stages: { perspectives: number; interviews: number; outline: number; sections: number; polish: number };
  /** 2 + 2T(P+1) − P + 2 + S + 1 at most. */
  calls: number;
  /** The second opinion on flags, and the optional judge: one call a section, and one for the lead. */
  judgeCalls: number;
  /** The most calls that must wait for one another before the verdicts are there. */
  longestChain: number;
};

export type BudgetKnobs = Pick<Brief, "perspectives" | "turns" | "words" | "outline" | "modelJudge" | "stopAtPersonas">;

/** The most sections that a model may propose. Fewer than about 120 words do not deserve a heading. */
export function mostSections(words: number): number {
  return Math.max(2, Math.min(BRIEF_LIMITS.ownSections, Math.floor(words / 120)));
}

/** The model calls of a run, known before it starts. `sections` defaults to the most that it may write. */
export function budgetOf(
  brief: BudgetKnobs & Pick<Brief, "writer">,
  sections = brief.outline.length || mostSections(brief.words),
): Budget {
  const paid = (calls: number) => (brief.writer === "model" ? calls : 0);
  const ownOutline = brief.outline.length > 0;
  // A persona's first question comes with it, unless a person may still change the persona.
  const openings = brief.stopAtPersonas ? 0 : brief.perspectives;
  const stages = {
    perspectives: paid(brief.perspectives > 0 ? 2 : 0),
    interviews: paid(2 * brief.turns * (brief.perspectives + 1) - openings),
    // An outline of the writer's own is not drafted or revised, but a section without evidence costs a question.
    outline: paid(ownOutline ? 2 * brief.outline.length : 2),
    sections: paid(sections),
    polish: paid(1),
  };
  const interview = 2 * brief.turns - Math.min(openings, 1);
  return {
    stages,
    calls: Object.values(stages).reduce((sum, calls) => sum + calls),
    judgeCalls: paid(1 + (brief.modelJudge ? sections + 1 : 0)),
    longestChain: stages.perspectives + paid(interview + (ownOutline ? 2 : 1) + 2 + Number(brief.modelJudge)),
  };
}
