// Times the queries behind home's review queues, with 5,000 articles: npx tsx bench/review-queues.ts
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { listArticles } from "#db/articles";
import { closeDatabase } from "#db/client";
import { changeReview, countByReviewState } from "#db/reviews";
import { storeFinishedRun } from "#db/runs";
import { briefSchema } from "#lib/domain/brief";

const ARTICLES = 5000;
const REPEATS = 21;
const PATH = ["in-review", "returned", "in-review", "signed"] as const;

const folder = mkdtempSync(join(tmpdir(), "stormdesk-bench-"));
process.env.STORMDESK_DATA = folder;

for (let index = 0; index < ARTICLES; index++) {
  const content = { title: `Article ${index}`, sections: [], heldBack: [] };
  const { articleId } = await storeFinishedRun(
    { task: { kind: "article" }, brief: briefSchema.parse({ topic: content.title }), author: "Writer" },
    [{ step: "publish", event: { type: "article.published", content, note: "", after: 0 } }],
  );
  for (const state of PATH.slice(0, index % (PATH.length + 1)))
    await changeReview(articleId, 1, () => ({ handover: { state, note: "", name: "Reviewer", at: 0, revision: 1 } }));
}

const times: number[] = [];
const before = process.cpuUsage();
for (let repeat = 0; repeat < REPEATS; repeat++) {
  const start = performance.now();
  await countByReviewState();
  await listArticles({ state: "returned", limit: 50 });
  times.push(performance.now() - start);
}
const { user, system } = process.cpuUsage(before);
const median = times.toSorted((a, b) => a - b)[(REPEATS - 1) / 2] ?? 0;
console.log(await countByReviewState());
console.log(
  `Four counts and a page of one queue: median ${median.toFixed(1)} ms, CPU ${((user + system) / 1000 / REPEATS).toFixed(1)} ms`,
);

closeDatabase();
rmSync(folder, { recursive: true });
