import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { ensureCollection } from "#db/library/collections";
import { storeDocuments } from "#db/library/document-versions";
import { textBlock } from "#lib/library/block";
import { documentContent } from "#lib/library/document-content";
import { embedPending } from "#lib/search/embed-pending";
import type { SearchHit } from "#lib/search/search";

const MOST_QUERIES = 300;

type Entry = { _id: string; title?: string; text: string };
export type JudgedQuery = { text: string; relevant: Set<string> };
export type TestCollection = { name: string; collectionId: string; queries: JudgedQuery[] };

const lines = (path: string) => readFileSync(path, "utf8").split("\n").filter(Boolean);

/** Adds a test collection in BEIR's layout to the data folder, unless it is there already, and reads its judged queries. */
export async function loadBeir(folder: string, keep = (_at: number) => true): Promise<TestCollection> {
  const entries = (file: string): Entry[] => lines(join(folder, file)).map((line) => JSON.parse(line));
  const name = basename(folder);
  const { id: collectionId } = await ensureCollection(name);
  const contents = entries("corpus.jsonl")
    .filter(({ text }, at) => text && keep(at))
    .map(({ _id, title, text }) => documentContent({ origin: _id, title, blocks: [textBlock("prose", text)] }, _id));
  await storeDocuments(contents, { collectionId, source: "library", folder, file: null, replace: true });
  await embedPending({ collectionIds: [collectionId] });

  const judged = lines(join(folder, "qrels/test.tsv"))
    .slice(1)
    .map((line) => line.split("\t"))
    .filter(([, , grade]) => Number(grade) > 0);
  const byQuery = Map.groupBy(judged, ([query]) => query);
  const queries = entries("queries.jsonl")
    .filter(({ _id }) => byQuery.has(_id))
    .slice(0, MOST_QUERIES)
    .map(({ _id, text }) => ({ text, relevant: new Set(byQuery.get(_id)?.map(([, document = ""]) => document)) }));
  return { name, collectionId, queries };
}

/** From 0 to 100, over documents. */
export function ndcgAt10(hits: SearchHit[], { relevant }: JudgedQuery): number {
  const gain = (flags: boolean[]) =>
    flags.slice(0, 10).reduce((sum, flag, rank) => sum + Number(flag) / Math.log2(rank + 2), 0);
  const origins = [...new Set(hits.map(({ passage }) => passage.document.origin))];
  return (100 * gain(origins.map((origin) => relevant.has(origin)))) / gain(Array(relevant.size).fill(true));
}

/** Each query's nDCG@10 and milliseconds. */
export async function measure(
  queries: JudgedQuery[],
  search: (query: string) => Promise<SearchHit[]>,
): Promise<{ scores: number[]; times: number[] }> {
  await search("warming up");
  const [scores, times]: [number[], number[]] = [[], []];
  for (const query of queries) {
    const started = performance.now();
    const hits = await search(query.text);
    times.push(performance.now() - started);
    scores.push(ndcgAt10(hits, query));
  }
  return { scores, times };
}
