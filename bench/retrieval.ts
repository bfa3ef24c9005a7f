// nDCG@10 and latency of each kind of search: npm run bench -- retrieval [--rerank] BEIR_FOLDER...
import { parseArgs } from "node:util";
import { searchLibrary } from "#lib/search/search";
import { loadBeir, measure } from "./beir";
import { mean, percentile } from "./statistics";

const { values, positionals } = parseArgs({
  options: { rerank: { type: "boolean" }, queries: { type: "string", default: "300" } },
  allowPositionals: true,
});
const kinds = [
  { name: "BM25", mode: "lexical", rerank: "" },
  { name: "hybrid", mode: "best", rerank: "" },
  { name: "reranked", mode: "best", rerank: "1" },
] as const;

for (const folder of positionals) {
  const { name, collectionId, queries } = await loadBeir(folder);
  for (const kind of kinds.filter(({ rerank }) => values.rerank || !rerank)) {
    process.env.STORMDESK_RERANK = kind.rerank;
    const { scores, times } = await measure(queries.slice(0, Number(values.queries)), (query) =>
      searchLibrary({ collectionIds: [collectionId], query, topK: 30, mode: kind.mode }),
    );
    console.log(
      `${name} ${kind.name}: nDCG@10 ${mean(scores).toFixed(1)}, median ${percentile(times, 0.5).toFixed(1)} ms`,
    );
  }
}
