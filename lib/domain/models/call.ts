import type { Tier } from "./model-settings";

export const STAGES = ["Perspectives", "Interviews", "Outline", "Sections", "Lead", "Judge"] as const;
export type Stage = (typeof STAGES)[number];

/** Everything that a language model is ever asked to do. */
export const JOBS = {
  "related-topics": { title: "Related topics", stage: "Perspectives", tier: "fast" },
  personas: { title: "Personas", stage: "Perspectives", tier: "fast" },
  ask: { title: "Question", stage: "Interviews", tier: "fast" },
  queries: { title: "Search queries", stage: "Interviews", tier: "fast" },
  answer: { title: "Answer", stage: "Interviews", tier: "fast" },
  "draft-outline": { title: "Draft outline", stage: "Outline", tier: "strong" },
  "revise-outline": { title: "Revised outline", stage: "Outline", tier: "strong" },
  section: { title: "Section", stage: "Sections", tier: "strong" },
  lead: { title: "Lead and title", stage: "Lead", tier: "strong" },
  judge: { title: "Judge", stage: "Judge", tier: "strong" },
  "second-opinion": { title: "Second opinion on flags", stage: "Judge", tier: "strong" },
} as const satisfies Record<string, { title: string; stage: Stage; tier: Tier }>;
export type Job = keyof typeof JOBS;

/** A step's first request is `planned` (or `judge`); one that repeats a failed or abandoned request is a `retry`. */
export type CallKind = "planned" | "re-ask" | "retry" | "judge";

/** Only a `done` reply is replayed. `unusable`: the step gave up on it, so Resume asks again. */
export type CallStatus = "sent" | "done" | "unusable" | "failed";

/** One request to a model, as the ledger keeps it. */
export type Call = {
  id: number;
  runId: string;
  step: string;
  job: Job;
  kind: CallKind;
  status: CallStatus;
  model: string;
  server: string;
  instructions: string;
  input: string;
  schema: object | null;
  reply: string;
  /** The reply ran into its limit. */
  cutOff: boolean;
  /** Why the request failed, or what was wrong with its reply. */
  error: string | null;
  inputTokens: number;
  outputTokens: number;
  /** Of the input tokens, those that the provider took from its prompt cache. */
  cacheReadTokens: number;
  /** The server reported no usage, so the tokens are our own count. */
  estimated: boolean;
  /** In dollars; null without prices. Until the call ends, the most that it can cost. */
  cost: number | null;
  startedAt: number;
  milliseconds: number | null;
};

/** A call without its long texts. */
export type CallSummary = Omit<Call, "instructions" | "input" | "schema" | "reply" | "cacheReadTokens">;

export type Usage = {
  /** Planned calls alone, which is what the budget formula counts. */
  calls: number;
  reAsks: number;
  retries: number;
  judgeCalls: number;
  inputTokens: number;
  outputTokens: number;
  cost: number | null;
};

export function sumUsage(calls: CallSummary[]): Usage {
  const count = (kind: CallKind) => calls.filter((call) => call.kind === kind).length;
  const ended = calls.filter(({ status }) => status !== "sent");
  const sum = (field: "inputTokens" | "outputTokens" | "cost") =>
    ended.reduce((total, call) => total + (call[field] ?? 0), 0);
  return {
    calls: count("planned"),
    reAsks: count("re-ask"),
    retries: count("retry"),
    judgeCalls: count("judge"),
    inputTokens: sum("inputTokens"),
    outputTokens: sum("outputTokens"),
    cost: calls.some(({ cost }) => cost !== null) ? sum("cost") : null,
  };
}
