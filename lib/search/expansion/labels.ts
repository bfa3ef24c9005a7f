import { loadLabels, saveLabels } from "#db/search/expander-material";
import { searchTextsOf } from "#db/search/search-lookup";
import { rank } from "../rank";
import { rerank } from "../rerank";
import { type Corpus, candidateSetFor } from "./features";
import type { TrainingExample } from "./fit";
import type { PseudoQuery } from "./pseudo-queries";

const CANDIDATES = 50;
/** The cross-encoder reads this many of them, and this much of each: labelling is nearly all of training's cost. */
const READ = { passages: 20, tokens: 192 };
/** A label falls by a factor of e for every 4 logits, and for every 0.2 of fused score. */
const SHARPNESS = { logit: 0.25, fused: 5 };

async function logitsOf(query: string, rows: number[]): Promise<Map<number, number> | null> {
  const known = await loadLabels(query, rows);
  const texts = await searchTextsOf(rows.filter((row) => !known.has(row)));
  if (!texts.size) return known;
  const logits = await rerank(query, [...texts.values()], READ.tokens);
  if (!logits) return null;
  const fresh = new Map([...texts.keys()].map((row, at) => [row, logits[at] ?? 0]));
  await saveLabels(query, fresh);
  return new Map([...known, ...fresh]);
}

/**
 * Labels a query's candidates by the cross-encoder's and the fused scores together, scaled by their maximum. Where the
 * cross-encoder is missing or cannot read the language, the fused scores stand in. Null if there is nothing to learn from.
 */
export async function exampleFor(corpus: Corpus, query: PseudoQuery): Promise<TrainingExample | null> {
  const { index, postings } = corpus;
  const without = new Set(query.hidden === null ? [] : [query.hidden]);
  const ranking = (await rank({ indexes: [index], without }, query.text, "fused", CANDIDATES)).ranking.filter(
    ({ row }) => postings.places.has(row),
  );
  const hidden = postings.places.get(query.hidden ?? -1) ?? -1;
  const candidateSet = await candidateSetFor(corpus, query.text, hidden);
  if (ranking.length < 2 || !candidateSet.candidates.length) return null;

  const logits = await logitsOf(
    query.text,
    ranking.slice(0, READ.passages).map(({ row }) => row),
  );
  const unread = Math.min(...(logits?.values() ?? []));
  const merits = ranking.map(({ row, score }) =>
    logits ? SHARPNESS.logit * (logits.get(row) ?? unread) + SHARPNESS.fused * score : 2 * SHARPNESS.fused * score,
  );
  const best = Math.max(...merits);
  const labels = new Map(
    ranking.map(({ row }, at) => [postings.places.get(row) ?? -1, Math.exp((merits[at] ?? 0) - best)]),
  );
  return { candidateSet, labels, hidden };
}
