/** `kept` and `discarded` both mean that training finished: its policy beat plain BM25, or did not. */
export type TrainingStatus = "queued" | "running" | "kept" | "discarded" | "failed" | "cancelled";

/** `ranking` is ours, `paper` is Satouf et al.'s loss, and `paper-no-beam` is that loss on nucleus samples alone. */
export const LOSSES = ["ranking", "paper", "paper-no-beam"] as const;
export type Loss = (typeof LOSSES)[number];

/** Scores are nDCG@10 from 0 to 100, on the queries that training never saw. */
export type TrainingReport = {
  /** What it is doing, or how it ended. */
  message: string;
  /** How far it has come, from 0 to 1. */
  progress: number;
  baseline: number | null;
  /** Before training, then after each pass over the queries. */
  curve: number[];
};

export type Policy = {
  /** By feature name. */
  weights: Record<string, number>;
  /** The keywords together weigh this many times as much as the query's own terms. */
  strength: number;
  /** Whether it also helped the search that fuses words with meaning. */
  helpsExpert: boolean;
};

/** A term added to a query, with a word that people can read. A term of the query weighs 1 already, and is not `added`. */
export type Keyword = { term: string; word: string; weight: number; added: boolean };

/** One step of the beam search: every continuation that was scored, best first. */
export type BeamStep = { words: string[]; reward: number; ndcg: number; kept: boolean }[];

export type BeamTrace = { startReward: number; best: { words: string[]; reward: number }; steps: BeamStep[] };

export function isTraining(status: TrainingStatus | undefined): boolean {
  return status === "queued" || status === "running";
}

export const TRAINING_STOPPED = "Training was stopped. The labels made so far are kept for next time.";
