import { setImmediate as nextTurn } from "node:timers/promises";
import type { IndexSummary } from "#db/search/search-lookup";
import { Problem } from "#lib/domain/problem";
import type { Loss, Policy, TrainingReport } from "#lib/domain/search/expander";
import { plural } from "#lib/domain/text/plural";
import { embedPending } from "../embed-pending";
import { indexesOf } from "../lexical";
import { loadCorpus } from "./expand";
import { FEATURES } from "./features";
import { type Fitted, fit, fusedScoreOn, scoreOn, type TrainingExample } from "./fit";
import { exampleFor } from "./labels";
import { postingsOf } from "./postings";
import { pseudoQueries } from "./pseudo-queries";
import { seededRandom } from "./random";
import { learnVocabulary } from "./vocabulary";

const QUERIES = 200;
/** With fewer, the held-out queries could not tell a gain from luck. */
const FEWEST_QUERIES = 40;
const HELD_OUT = 0.25;

type Tell = (change: Partial<TrainingReport>) => Promise<void>;

export function policyOf({ weights, strength }: Fitted, helpsExpert: boolean): Policy {
  return { weights: Object.fromEntries(FEATURES.map((name, at) => [name, weights[at] ?? 0])), strength, helpsExpert };
}

/** Writes and labels the collection's training queries. */
export async function prepareExamples(
  index: IndexSummary,
  tell: Tell,
): Promise<{ taught: TrainingExample[]; heldOut: TrainingExample[] }> {
  const postings = await postingsOf(index);
  await learnVocabulary(index, postings, (share) =>
    tell({ message: "Embedding the collection's words", progress: 0.1 * share }),
  );
  const corpus = await loadCorpus(index);
  const queries = await pseudoQueries(index.collectionId, postings, QUERIES, seededRandom(1));
  const examples: TrainingExample[] = [];
  for (const [at, query] of queries.entries()) {
    await tell({
      message: `Labelling training queries: ${at + 1} of ${queries.length}`,
      progress: 0.1 + (0.8 * at) / queries.length,
    });
    const example = await exampleFor(corpus, query);
    if (example) examples.push(example);
  }
  const cut = Math.floor(examples.length * (1 - HELD_OUT));
  return { taught: examples.slice(0, cut), heldOut: examples.slice(cut) };
}

async function learn(collectionId: string, loss: Loss, tell: Tell): Promise<{ message: string; policy?: Policy }> {
  const [index] = await indexesOf([collectionId]);
  if (!index) throw new Problem("invalid", "This collection is empty. Add documents before training its expander.");
  const { taught, heldOut } = await prepareExamples(index, tell);
  if (taught.length + heldOut.length < FEWEST_QUERIES) {
    return {
      message: `No policy was kept: the collection yields ${plural(taught.length + heldOut.length, "training query", "training queries")}, and ${FEWEST_QUERIES} are needed. Add documents and train again.`,
    };
  }

  const postings = await postingsOf(index);
  let last: Fitted = { weights: [], strength: 0 };
  const baseline = scoreOn(heldOut, last);
  const curve: number[] = [];
  for (const { done, fitted } of fit(postings, taught, loss, seededRandom(2))) {
    if (fitted) curve.push(scoreOn(heldOut, fitted));
    last = fitted ?? last;
    await tell({ message: "Training the policy", progress: 0.9 + 0.1 * done, baseline, curve });
  }
  const score = scoreOn(heldOut, last);
  const comparison = `it scores ${score.toFixed(1)} against plain BM25's ${baseline.toFixed(1)} (nDCG@10 on ${heldOut.length} held-out queries).`;
  if (score <= baseline) return { message: `The new policy was discarded: ${comparison}` };
  const helpsExpert = fusedScoreOn(postings, heldOut, last) > fusedScoreOn(postings, heldOut, { ...last, strength: 0 });
  return { message: `The new policy was kept: ${comparison}`, policy: policyOf(last, helpsExpert) };
}

/** Trains a collection's expander, and gives a policy only if it beats plain BM25 on held-out queries. */
export async function trainExpander(
  collectionId: string,
  loss: Loss,
  onProgress: (report: TrainingReport) => void,
): Promise<{ report: TrainingReport; policy?: Policy }> {
  let report: TrainingReport = { message: "Starting", progress: 0, baseline: null, curve: [] };
  const tell: Tell = async (change) => {
    report = { ...report, ...change };
    onProgress(report);
    await nextTurn();
  };
  const { warning } = await embedPending({
    collectionIds: [collectionId],
    onProgress: ({ message }) => void tell({ message }),
  });
  const { message, policy } = await learn(collectionId, loss, tell);
  // Without a model the labels are BM25's own scores, which no policy can beat.
  return {
    report: { ...report, message: policy || !warning ? message : `${message} ${warning}`, progress: 1 },
    policy,
  };
}
