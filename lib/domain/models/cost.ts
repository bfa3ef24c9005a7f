import type { Brief } from "#lib/domain/run/brief";
import { type BudgetKnobs, budgetOf } from "#lib/domain/run/budget";
import type { RunStatus } from "#lib/domain/run/run";
import { type CallSummary, JOBS, STAGES, type Stage, sumUsage, type Usage } from "./call";
import type { Models, Tier } from "./model-settings";
import { costOf, type Tokens } from "./money";

export type Figures = Tokens & { calls: number; cost: number | null };
export type StageFigures = Figures & { stage: Stage; tier: Tier };
export type Estimate = { stages: StageFigures[]; total: Figures; longestChain: number };

export type CostKnobs = BudgetKnobs & Pick<Brief, "topK">;

// Typical sizes in tokens, for English.
const PASSAGE = 190;
const FACT = 45;
const FACTS_AN_ANSWER = 9;
const WORD = 1.6;

function tierOf(stage: Stage): Tier {
  return Object.values(JOBS).find((job) => job.stage === stage)?.tier ?? "strong";
}

/** The calls are the most that a run plans. The tokens are typical, and leave out a reasoning model's thinking. */
export function estimateOf(knobs: CostKnobs, models: Models | null): Estimate {
  const { stages: planned, judgeCalls, longestChain } = budgetOf({ ...knobs, writer: "model" });
  const questions = knobs.turns * (knobs.perspectives + 1);
  const asks = planned.interviews - questions;
  const answer = FACTS_AN_ANSWER * FACT;
  // Interviews find much the same, and the same words count once.
  const facts = questions * answer * 0.7;
  const prose = knobs.words * WORD;
  // Three queries find about twice as many passages as one, and their sections, scope and labels more than as much again.
  const answering = 700 + 5.5 * knobs.topK * PASSAGE;
  const asking = 550 + (knobs.turns * answer + questions * 20) / 2;
  const ownSections = knobs.outline.length;
  const judging = knobs.modelJudge ? prose * 2.5 : 0;

  const sizes: Record<Stage, number[]> = {
    Perspectives: [planned.perspectives, 1200, 60 + 100 * knobs.perspectives],
    Interviews: [planned.interviews, asks * asking + questions * answering, asks * 60 + questions * answer],
    Outline: ownSections
      ? [planned.outline, ownSections * (200 + answering), ownSections * (30 + answer)]
      : [planned.outline, 1100 + facts * 1.7, 600 + facts / 10],
    Sections: [planned.sections, 1100 * planned.sections + facts * 1.3, prose],
    Lead: [planned.polish, 1100 + prose + facts * 2, 400],
    Judge: [judgeCalls, 400 * judgeCalls + prose + judging, 300 + 80 * judgeCalls],
  };
  const stages = STAGES.flatMap((stage) => {
    const [calls = 0, input = 0, output = 0] = sizes[stage];
    const tokens = { inputTokens: Math.round(input), outputTokens: Math.round(output) };
    const tier = tierOf(stage);
    return calls ? [{ stage, tier, calls, ...tokens, cost: models && costOf(tokens, models[tier]) }] : [];
  });
  return { stages, total: totalOf(stages), longestChain };
}

/** A sum of money that lacks one of its parts would mislead, so there is none. */
export function totalOf(rows: Figures[]): Figures {
  const sum = (field: keyof Figures) => rows.reduce((total, row) => total + (row[field] ?? 0), 0);
  const priced = rows.length > 0 && rows.every(({ cost }) => cost !== null);
  const tokens = { inputTokens: sum("inputTokens"), outputTokens: sum("outputTokens") };
  return { calls: sum("calls"), ...tokens, cost: priced ? sum("cost") : null };
}

/** `calls` leaves out re-asks and retries; the tokens and the money hold them. */
export function spentByStage(calls: CallSummary[]): StageFigures[] {
  return STAGES.flatMap((stage) => {
    const own = calls.filter(({ job }) => JOBS[job].stage === stage);
    const { calls: planned, judgeCalls, inputTokens, outputTokens, cost } = sumUsage(own);
    return own.length
      ? [{ stage, tier: tierOf(stage), calls: planned + judgeCalls, inputTokens, outputTokens, cost }]
      : [];
  });
}

/** A run's real figures beside its estimate. */
export type RunCost = {
  runId: string;
  status: RunStatus;
  /** Null for later work on an article, which is a call or two. */
  estimate: Estimate | null;
  spent: StageFigures[];
  usage: Usage;
  spendingCap: number | null;
};
