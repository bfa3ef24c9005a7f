import { loadExpander } from "#db/search/expanders";
import { Problem } from "#lib/domain/problem";
import type { BeamTrace, Keyword } from "#lib/domain/search/expander";
import { indexesOf } from "../lexical";
import { rank } from "../rank";
import { checkedQuery, loadHits, type SearchHit } from "../search";
import { BEAM, beamSearch, scoreSequence } from "./beam";
import { corpusFor, speller, weightsOf } from "./expand";
import { searchSpaceOf } from "./fit";
import { exampleFor } from "./labels";
import { seededRandom } from "./random";

export type Comparison = { plain: SearchHit[]; expanded: SearchHit[]; keywords: Keyword[] };

/** BM25's results without and with expansion. With no keywords, the collection has no policy or nothing matched. */
export async function compareExpansion(collectionId: string, asked: string, topK: number): Promise<Comparison> {
  const query = checkedQuery(asked);
  const scope = { indexes: await indexesOf([collectionId]), without: new Set<number>() };
  const { ranking, keywords } = await rank(scope, query, "expanded", topK);
  return {
    plain: await loadHits((await rank(scope, query, "lexical", topK)).ranking),
    expanded: await loadHits(ranking),
    keywords,
  };
}

/** The beam search that the paper's training would make for this query, from the policy in use. It labels the query first. */
export async function traceBeam(collectionId: string, query: string): Promise<BeamTrace> {
  const [index] = await indexesOf([collectionId]);
  const policy = (await loadExpander(collectionId))?.policy;
  if (!index || !policy) throw new Problem("not-found", "This collection has no trained expander. Train one first.");
  const corpus = await corpusFor(index, policy);
  const example = await exampleFor(corpus, { text: checkedQuery(query), hidden: null });
  if (!example) throw new Problem("invalid", "Too few passages match this query to rank. Try another.");
  const space = searchSpaceOf(corpus.postings, example, weightsOf(policy));
  const spelt = space.candidates.map(speller(corpus, query));
  const wordsOf = (tokens: number[]) => tokens.map((token) => spelt[token] ?? "");
  const { best, steps } = beamSearch(space, seededRandom(1));
  return {
    startReward: scoreSequence(space, []).reward,
    best: { words: wordsOf(best.tokens), reward: best.reward },
    steps: steps.map((step) =>
      step.map(({ tokens, reward, ndcg }, at) => ({ words: wordsOf(tokens), reward, ndcg, kept: at < BEAM.width })),
    ),
  };
}
