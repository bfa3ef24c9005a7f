// Indexing time, memory and search latency at 10,000 and 100,000 passages: npm run bench -- search-scale [SIZE...]
// The text is synthetic: Zipf-distributed words on 1,000 subjects. Only 300 passages are really embedded, to time that;
// the others reuse those vectors with noise added. Each size runs in a process and a data folder of its own.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { closeDatabase, db } from "#db/client";
import { ensureCollection } from "#db/library/collections";
import { type DocumentContent, storeDocuments } from "#db/library/document-versions";
import { embeddedRows, loadVectors, rowsWithoutEmbedding, saveEmbeddings } from "#db/search/embeddings";
import { termsTable } from "#db/search/search-index";
import { queryTerms } from "#lib/domain/search/search-terms";
import { embedPending } from "#lib/search/embed-pending";
import { ENGLISH } from "#lib/search/encoders";
import { seededRandom } from "#lib/search/expansion/random";
import { searchLibrary } from "#lib/search/search";
import { pack, unpack } from "#lib/search/vectors";
import { percentile } from "./statistics";

const PASSAGES_A_DOCUMENT = 10;
const EMBEDDED = 300;
const random = seededRandom(1);
const SYLLABLES = "ba co de fi gu ha jo ki lu ma ne po ra su ti vo wa xe yo zu".split(" ");

function randomText(length: number, subject = Math.floor(random() * 1000)): string {
  const rank = () =>
    random() < 0.3 ? 500 + subject * 40 + Math.floor(40 ** random()) : Math.floor(50_000 ** random());
  return Array.from(
    { length },
    () => `${[...rank().toString(20)].map((digit) => SYLLABLES[Number.parseInt(digit, 20)]).join("")}k`,
  ).join(" ");
}

function documentOf(number: number): DocumentContent {
  const passages = Array.from({ length: PASSAGES_A_DOCUMENT }, () => ({
    text: randomText(100, number % 1000),
    spans: [],
    headings: [],
    page: null,
    units: [],
  }));
  return {
    origin: `${number}`,
    title: randomText(3, number % 1000),
    language: "en",
    url: null,
    contentHash: `${number}`,
    outline: [],
    passages,
  };
}

async function timed(work: () => unknown): Promise<{ wall: number; cpu: number }> {
  const [started, before] = [performance.now(), process.cpuUsage()];
  await work();
  const { user, system } = process.cpuUsage(before);
  return { wall: performance.now() - started, cpu: (user + system) / 1000 };
}

async function fillVectors(collectionId: string): Promise<string> {
  const enough = new AbortController();
  const { wall } = await timed(async () => {
    const { warning } = await embedPending({
      signal: enough.signal,
      onProgress: ({ stage, done }) => stage === "embed" && done >= EMBEDDED && enough.abort(),
    });
    if (warning) throw new Error(warning);
  });
  const real = (await loadVectors(await embeddedRows(collectionId))).map(({ vector }) => unpack(vector));
  for (;;) {
    const rows = await rowsWithoutEmbedding({ collectionId, language: "en", passages: 0 }, 2000, false);
    if (!rows.length) return `${Math.round((1000 * real.length) / wall)} passages a second`;
    const noisy = (row: number) => {
      const { values = [], scale = 0 } = real[row % real.length] ?? {};
      return pack(new Float32Array(values).map((value) => 0.9 * value * scale + 0.08 * (random() - 0.5)));
    };
    await saveEmbeddings(
      ENGLISH.repository,
      rows.map((row) => ({ row, key: `${row}`, vector: noisy(row) })),
    );
  }
}

async function measureSize(size: number, folder: string): Promise<void> {
  const { id: collectionId } = await ensureCollection("scale");
  const indexing = { wall: 0, cpu: 0 };
  for (let from = 0; from < size / PASSAGES_A_DOCUMENT; from += 10) {
    const contents = Array.from({ length: 10 }, (_, at) => documentOf(from + at));
    const { wall, cpu } = await timed(() =>
      storeDocuments(contents, { collectionId, source: "library", folder, file: null, replace: false }),
    );
    [indexing.wall, indexing.cpu] = [indexing.wall + wall, indexing.cpu + cpu];
  }
  const embedding = await fillVectors(collectionId);

  const search = (query: string) => searchLibrary({ collectionIds: [collectionId], query, topK: 10, mode: "best" });
  const first = await timed(() => search(randomText(6)));
  const table = termsTable(collectionId);
  const bareQuery = db().$client.prepare(`select rowid from ${table} where ${table} match ? order by rank limit 10`);
  const [bare, ours]: [(typeof first)[], (typeof first)[]] = [[], []];
  for (let turn = 0; turn < 100; turn++) {
    const query = randomText(6);
    ours.push(await timed(() => search(query)));
    bare.push(await timed(() => bareQuery.all(queryTerms(query, ["en"]).join(" OR "))));
  }
  const p95 = (times: (typeof first)[], clock: "wall" | "cpu") =>
    percentile(
      times.map((time) => time[clock]),
      0.95,
    );
  const latency = (clock: "wall" | "cpu") =>
    `${p95(ours, clock).toFixed(0)} ms against ${p95(bare, clock).toFixed(0)} ms for bare FTS5 (${(p95(ours, clock) / p95(bare, clock)).toFixed(1)} times)`;
  closeDatabase();
  console.log(`${size.toLocaleString("en")} passages
  storing and indexing: ${(indexing.wall / 1000).toFixed(1)} s (CPU ${(indexing.cpu / 1000).toFixed(1)} s)
  embedding: ${embedding}
  peak memory: ${Math.round(process.resourceUsage().maxRSS / 1024)} MB; database: ${Math.round(statSync(join(folder, "stormdesk.db")).size / 1e6)} MB
  first search, which loads the vectors: ${first.wall.toFixed(0)} ms (CPU ${first.cpu.toFixed(0)} ms)
  search p95: ${latency("wall")}
  the same in CPU time, without the encoder's: ${latency("cpu")}`);
}

const sizes = process.argv.length > 2 ? process.argv.slice(2) : ["10000", "100000"];
if (sizes.length > 1) {
  for (const size of sizes)
    execFileSync(process.execPath, [...process.execArgv, import.meta.filename, size], { stdio: "inherit" });
} else {
  const folder = mkdtempSync(join(tmpdir(), "stormdesk-bench-"));
  process.env.STORMDESK_DATA = folder;
  await measureSize(Number(sizes[0]), folder).finally(() => rmSync(folder, { recursive: true, force: true }));
}
