import type { Brief } from "#lib/domain/run/brief";
import { budgetOf } from "#lib/domain/run/budget";
import type { RunStatus } from "#lib/domain/run/run";
import { type CallSummary, JOBS, STAGES, type Stage, sumUsage, type Usage } from "./call";
import type { Models, Tier } from "./model-settings";
import { costOf, type Tokens } from "./money";

export type Figures = Tokens & { calls: number; cost: number | null };
export type StageFigures = Figures & { stage: Stage; tier: Tier };
export type Estimate = { stages: StageFigures[]; total: Figures; longestChain: number };

export type CostKnobs = Pick<Brief, "perspectives" | "turns" | "topK" | "words" | "outline" | "modelJudge">;

// Typical sizes in tokens, for English.
const PASSAGE = 190;
const FACT = 45;
const FACTS_AN_ANSWER = 4;
const WORD = 1.6;

function tierOf(stage: Stage): Tier {
  return Object.values(JOBS).find((job) => job.stage === stage)?.tier ?? "strong";
}

/** The calls are the most that a run plans. The tokens are typical, and leave out a reasoning model's thinking. */
export function estimateOf(knobs: CostKnobs, models: Models | null): Estimate {
  const { stages: planned, judgeCalls, longestChain } = budgetOf({ ...knobs, writer: "model" });
  const questions = planned.interviews / 2;
  const facts = questions * FACTS_AN_ANSWER * FACT;
  const prose = knobs.words * WORD;
  // Three queries find about twice as many passages as one.
  const passages = 2 * knobs.topK * PASSAGE;
  const asking = { input: 420 + 60 * knobs.turns, output: 60 };
  const answering = { input: 420 + passages, output: FACTS_AN_ANSWER * FACT };
  const question = [asking.input + answering.input, asking.output + answering.output];
  const ownSections = knobs.outline.length;

  const sizes: Record<Stage, number[]> = {
    Perspectives: [planned.perspectives, 900, 60 + 45 * knobs.perspectives],
    Interviews: [planned.interviews, ...question.map((tokens) => tokens * questions)],
    Outline: ownSections
      ? [planned.outline, ...question.map((tokens) => tokens * ownSections)]
      : [planned.outline, 1000 + facts, 600 + facts / 10],
    Sections: [planned.sections, 680 * planned.sections + facts * 1.2, prose],
    Lead: [planned.polish, 400 + prose, 250],
    Judge: [judgeCalls, 300 * judgeCalls + prose * 2.5, 80 * judgeCalls],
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
