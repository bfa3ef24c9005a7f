// Each way of expanding a query beside BM25: npm run bench -- expansion BEIR_FOLDER...
import type { Scored } from "#db/search/search-lookup";
import { LOSSES } from "#lib/domain/search/expander";
import { queryTerms } from "#lib/domain/search/search-terms";
import { forgetEncodings } from "#lib/search/encoders";
import { expandByPolicy, loadCorpus } from "#lib/search/expansion/expand";
import type { Corpus } from "#lib/search/expansion/features";
import { type Fitted, fit } from "#lib/search/expansion/fit";
import { addTerm, bestPlaces, bestRows, lookUp, scoreTerms } from "#lib/search/expansion/postings";
import { seededRandom } from "#lib/search/expansion/random";
import { policyOf, prepareExamples } from "#lib/search/expansion/train";
import { indexesOf, languagesOf, lexicalSearch } from "#lib/search/lexical";
import { rank } from "#lib/search/rank";
import { loadHits } from "#lib/search/search";
import { loadBeir, measure } from "./beir";
import { mean, percentile } from "./statistics";

const TOP_K = 30;

/** With the customary settings: 10 passages, 10 terms, and half of the weight for the query. */
function rm3({ index, postings, vocabulary }: Corpus, query: string): Scored[] {
  const own = lookUp(postings, queryTerms(query, languagesOf(index)));
  const scores = scoreTerms(postings, own);
  const model = new Map<number, number>();
  for (const place of bestPlaces(scores, 10)) {
    const bag = postings.bags[place];
    bag?.ids.forEach((id, at) => {
      if (vocabulary.has(id))
        model.set(id, (model.get(id) ?? 0) + ((scores[place] ?? 0) * (bag.counts[at] ?? 0)) / bag.length);
    });
  }
  const best = [...model].sort((a, b) => b[1] - a[1]).slice(0, 10);
  const total = best.reduce((sum, [, weight]) => sum + weight, 0);
  for (const [id, weight] of best) {
    const term = postings.terms[id];
    if (term) addTerm(scores, term, (own.length * weight) / total);
  }
  return bestRows(postings, scores, TOP_K);
}

/** The mean difference with its 95% interval, by a paired bootstrap over queries. */
function gain(scores: number[], baseline: number[]): string {
  const random = seededRandom(3);
  const differences = scores.map((score, at) => score - (baseline[at] ?? 0));
  const means = Array.from({ length: 5000 }, () =>
    mean(differences.map(() => differences[Math.floor(random() * differences.length)] ?? 0)),
  );
  const signed = (value: number) => `${value < 0 ? "−" : "+"}${Math.abs(value).toFixed(1)}`;
  return `${signed(mean(differences))} [${signed(percentile(means, 0.025))}, ${signed(percentile(means, 0.975))}]`;
}

for (const folder of process.argv.slice(2)) {
  const { name, collectionId, queries } = await loadBeir(folder);
  const [index] = await indexesOf([collectionId]);
  if (!index) throw new Error(`${folder} holds no documents`);
  const { taught } = await prepareExamples(index, async () => {});
  const corpus = await loadCorpus(index);
  const scope = { indexes: [index], without: new Set<number>() };
  console.log(`\n| ${name} | nDCG@10 | Gain | Median ms |\n| --- | --: | --: | --: |`);

  let baseline: number[] | undefined;
  const report = async (method: string, search: (query: string) => Scored[] | Promise<Scored[]>) => {
    forgetEncodings();
    const { scores, times } = await measure(queries, async (query) => loadHits(await search(query)));
    baseline ??= scores;
    console.log(
      `| ${method} | ${mean(scores).toFixed(1)} | ${gain(scores, baseline)} | ${percentile(times, 0.5).toFixed(1)} |`,
    );
  };
  const reportPolicy = (method: string, fitted: Fitted) =>
    report(method, async (query) => (await expandByPolicy(index, policyOf(fitted, false), query, TOP_K)).ranking);

  await report("BM25", (query) => lexicalSearch(index, query, TOP_K));
  await report("RM3", (query) => rm3(corpus, query));
  await report("Hybrid search", async (query) => (await rank(scope, query, "fused", TOP_K)).ranking);
  for (const loss of LOSSES) {
    const policies = [...fit(corpus.postings, taught, loss, seededRandom(2))].flatMap(({ fitted }) => fitted ?? []);
    const [untrained, trained] = [policies[0], policies.at(-1)];
    if (untrained && loss === "ranking") await reportPolicy("Untrained policy", untrained);
    if (trained) await reportPolicy(`--loss ${loss}`, trained);
  }
}
