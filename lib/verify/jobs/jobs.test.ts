import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, test, vi } from "vitest";
import { findArticle, listArticles } from "#db/articles/articles";
import { countByReviewState } from "#db/articles/reviews";
import { dataFolder } from "#db/folders";
import { ensureCollection } from "#db/library/collections";
import { readEvents } from "#db/runs/events";
import { claimRunById } from "#db/runs/runs";
import { listVerifiedPages, nextFlaggedPage } from "#db/verification/page-list";
import { loadVerifiedPage } from "#db/verification/pages";
import { zipOf } from "#e2e/fakes/files";
import { runCli } from "#e2e/harness/app";
import { addPolicy, articleToReview } from "#e2e/harness/article-to-review";
import { worstFirst } from "#lib/domain/review/audit-rows";
import { executeRun } from "#lib/engine/execute";
import { addFile } from "#lib/library/add-file";
import { deleteCollection } from "#lib/library/remove";
import * as mending from "#lib/operations/mending";
import * as review from "#lib/operations/review";
import * as runs from "#lib/operations/runs";
import * as verification from "#lib/operations/verification";
import { staleSentences } from "#lib/staleness/staleness";
import { openContradictions, rowsOfPage } from "./results";

beforeEach(async () => {
  vi.stubEnv("HF_HUB_OFFLINE", "1");
  vi.stubEnv("STORMDESK_MODELS", join(dataFolder(), "models"));
  await addPolicy(POLICY);
  return () => vi.unstubAllEnvs();
});

const WRITER = { id: "w", name: "Wanda", role: "writer" } as const;
const REVIEWER = { id: "r", name: "Ravi", role: "reviewer" } as const;
const POLICY = "# Policy\n\nAudit logs are kept for 30 days. Every backup is encrypted at rest.";
const WRONG = "Audit logs are kept for 90 days.";
const UNCOVERED = "Customers receive a free umbrella in November.";
const PAGE = `# Help\n\nEvery backup is encrypted at rest.\n\n${UNCOVERED}\n\n${WRONG}`;

async function work(jobId, stop = undefined) {
  await executeRun(await claimRunById(jobId), stop);
  return verification.status(REVIEWER, { jobId });
}
const verify = async (input) => work(await verification.start(WRITER, input));
const verifyText = async (text, options = {}) =>
  (await verify({ pages: [{ name: "help.md", text }], ...options })).pages[0];
const again = async (input) => (await work(await verification.again(WRITER, input))).pages[0];
const rowOf = async (pageId, text) => (await rowsOfPage(pageId)).rows.find(({ sentence }) => sentence.text === text);

async function accept(articleId, text) {
  const { sentence, toSee } = await rowOf(articleId, text);
  await review.decide(REVIEWER, { articleId, decision: { sentenceId: sentence.id, choice: "accepted", seen: toSee } });
}

test("a contradiction comes first, with both quotes and their places", async () => {
  const { id, ...page } = await verifyText(PAGE);
  expect(page).toMatchObject({ title: "Help", openFlags: 2, contradictions: 1 });
  const [first] = worstFirst((await rowsOfPage(id)).rows);
  expect(first.sentence.text).toBe(WRONG);
  expect((await verification.page(REVIEWER, { pageId: id })).sentences.at(-1)).toMatchObject({
    line: 7,
    verdict: "contradicted",
    evidence: [{ origin: "policy.md", quote: "Audit logs are kept for 30 days." }],
  });
  expect(await openContradictions(await listVerifiedPages(), 0, 10)).toMatchObject([{ sentence: { text: WRONG } }]);

  await mending.suggestWording(REVIEWER, { articleId: id, wording: { sentenceId: first.sentence.id, text: null } });
  expect((await rowsOfPage(id)).review.comments[0].suggestion[0].text).toBe("Audit logs are kept for 30 days.");
});

test("held to contradictions, an uncovered claim is no flag, and is not accepted as supported", async () => {
  const { id, openFlags } = await verifyText(PAGE, { contradictions: true });
  expect(openFlags).toBe(1);
  await review.acceptSupported(REVIEWER, { articleId: id, revision: 1 });
  expect((await rowsOfPage(id)).rows.map(({ standing }) => standing)).toEqual(["accepted", "sound", "flagged"]);
  expect(await again({ pageId: id, contradictionsOnly: false })).toMatchObject({ id, openFlags: 2 });
});

test("a dismissal outlasts other changes, and ends when its sentence or its evidence changes", async () => {
  const { id } = await verifyText(PAGE);
  await accept(id, WRONG);
  await accept(id, UNCOVERED);
  await addPolicy(`${POLICY}\n\n## Billing\n\nInvoices go out monthly.`);
  expect(await listVerifiedPages()).toMatchObject([{ changed: "sources" }]);
  expect(await again({})).toMatchObject({ id, openFlags: 0, dismissed: 2 });
  await expect(verification.again(WRITER, {})).rejects.toThrow("No page has changed");
  expect(await verifyText(PAGE.replace("Help\n", "Help\n\nNeed help?\n"))).toMatchObject({ id, openFlags: 0 });

  await addPolicy(POLICY.replace("30", "60"));
  expect(await again({})).toMatchObject({ openFlags: 1, contradictions: 1, dismissed: 1 });
  expect(await rowOf(id, WRONG)).toMatchObject({ standing: "flagged", decision: { name: "Ravi" } });
  expect(await verifyText(PAGE.replace("November", "March"))).toMatchObject({ openFlags: 2, dismissed: 0 });
});

test("a sign-off needs every flag accepted, and holds until there is a new flag", async () => {
  const { id } = await verifyText(PAGE);
  const sign = () => review.signOff(REVIEWER, { articleId: id, revision: 1 });
  await expect(sign()).rejects.toThrow("2 flagged sentences are not accepted");
  await accept(id, WRONG);
  await accept(id, UNCOVERED);
  await sign();
  expect(await again({ pageId: id })).toMatchObject({ state: "signed" });
  await addPolicy(POLICY.replace("30", "60"));
  expect(await again({ pageId: id })).toMatchObject({ state: "draft", openFlags: 1 });
});

test("a verified page is no article", async () => {
  const { id } = await verifyText(PAGE);
  await addPolicy(POLICY.replace("30", "60"));
  expect(await listArticles({ limit: 10 })).toEqual({ articles: [], total: 0 });
  expect(await countByReviewState()).toMatchObject({ draft: 0 });
  expect(await staleSentences()).toEqual([]);
  expect(await findArticle(id)).toBeNull();
  await expect(runs.ask(WRITER, { articleId: id, text: "Why?" })).rejects.toMatchObject({ code: "not-found" });
  await verification.remove(WRITER, { pageId: id });
  expect(await listVerifiedPages()).toEqual([]);
});

test("a cancelled job resumes without its finished pages, and brings back no older text", async () => {
  const pages = ["a", "b", "c", "d", "e", "f"].map((name) => ({ name: `${name}.md`, text: PAGE }));
  const jobId = await verification.start(WRITER, { pages });
  const working = work(jobId);
  while ((await verification.status(WRITER, { jobId })).finished < 2) await new Promise(setImmediate);
  await runs.cancel(WRITER, { runId: jobId });
  const cancelled = await working;
  expect(cancelled).toMatchObject({ status: "cancelled", total: 6, passed: false });
  expect(cancelled.finished).toBeLessThan(5);
  const { verifiedAt } = await loadVerifiedPage(cancelled.pages[0].id);

  await verify({ pages: [{ name: "f.md", text: "Every backup is encrypted at rest." }] });
  await verification.resume(WRITER, { jobId });
  const done = await work(jobId);
  expect(done).toMatchObject({ status: "done", finished: 6, message: "Verified 6 pages." });
  expect((await loadVerifiedPage(cancelled.pages[0].id)).verifiedAt).toBe(verifiedAt);
  expect((await readEvents(jobId)).filter(({ step }) => step)).toHaveLength(6);
  expect(done.pages.at(-1)).toMatchObject({ name: "f.md", openFlags: 0 });
  expect(await nextFlaggedPage(done.pages[0].id)).toBe(done.pages[1].id);
  expect(await nextFlaggedPage(done.pages[4].id)).toBe(done.pages[0].id);
});

test("a library document is not its own evidence, and is verified again in its new version", async () => {
  const collectionId = (await ensureCollection("default")).id;
  const add = (text) => addFile({ collectionId, origin: "help.md", bytes: Buffer.from(text), replace: true });
  await add(`# Help\n\n${WRONG}`);
  const { pages } = await verify({ documents: "all" });
  expect(pages.find(({ name }) => name === "help.md")).toMatchObject({ contradictions: 1 });
  await add(`# Help\n\n${WRONG.replace("90", "30")}`);
  const { id, changed } = (await listVerifiedPages()).find(({ name }) => name === "help.md");
  expect(changed).toBe("page");
  expect(await again({ pageId: id })).toMatchObject({ id, openFlags: 0 });
});

test("a page that cannot be read is named, stops no other, and never passes", async () => {
  const job = await verify({
    pages: [
      { name: "broken.pdf", text: "not a PDF" },
      { name: "pages.zip", bytes: zipOf({ "docs/ok.md": "Every backup is encrypted at rest.", "docs/logo.png": "" }) },
      { name: "code.md", text: "```\nls\n```" },
    ],
  });
  expect(job).toMatchObject({ passed: false, pages: [{ name: "docs/ok.md", openFlags: 0 }] });
  expect(job.failures.map(({ name }) => name)).toEqual(["broken.pdf", "code.md"]);
});

test("what cannot be verified is refused before it is queued", async () => {
  const page = { name: "a.md", text: PAGE };
  await ensureCollection("empty");
  await expect(verify({})).rejects.toThrow("no page to verify");
  await expect(verify({ pages: [page, page] })).rejects.toThrow("Two pages are named “a.md”");
  await expect(verify({ pages: [page], collection: "empty" })).rejects.toThrow("is empty");
  await expect(verify({ documents: ["gone.md"] })).rejects.toThrow("has no document “gone.md”");
});

test("a page still opens once its collection has been deleted", async () => {
  const { id } = await verifyText(PAGE);
  await deleteCollection((await ensureCollection("default")).id);
  expect(await verification.page(REVIEWER, { pageId: id })).toMatchObject({ collection: null, contradictions: 1 });
  const { failures } = await work(await verification.again(WRITER, { pageId: id }));
  expect(failures[0].error).toContain("has been deleted");
});

test("a sent page is not borne out by the library's version of it, which is named", async () => {
  const { pages } = await verify({ pages: [{ name: "policy.md", text: `${POLICY}\n\n${UNCOVERED}` }] });
  expect(pages[0].openFlags).toBe(3);
  expect((await verification.page(REVIEWER, { pageId: pages[0].id })).warnings).toEqual([
    expect.stringContaining("“policy.md” is taken for this page"),
  ]);
});

test("a published page keeps its citations, and has the gate's flags and keys", async () => {
  const articleId = await articleToReview(POLICY, "Audit logs are kept for 30 days.[@1]");
  const file = join(dataFolder(), "docs", "logs.md");
  await runCli(dataFolder(), ["publish", articleId, "--to", file, "--for", "markdown"]);
  const read = (name) => readFileSync(join(dataFolder(), name), "utf8");
  const names = ["docs/logs.md", "docs/.logs.md.citations.yml"];
  const bytes = zipOf(Object.fromEntries(names.map((name) => [name, read(name)])));
  const job = await verify({ pages: [{ name: "site.zip", bytes }] });
  expect(job).toMatchObject({ total: 1, passed: true });

  await addPolicy(POLICY.replace("30", "7"));
  const { id } = await again({});
  const [{ result }] = (await rowsOfPage(id)).rows;
  expect(result.flags.map(({ kind }) => kind)).toEqual(["stale", "contradicted"]);
  const { stdout } = await runCli(dataFolder(), ["verify", file], {
    env: { HF_HUB_OFFLINE: "1", STORMDESK_MODELS: join(dataFolder(), "models") },
  });
  expect(stdout).toContain(`--dismiss ${result.dismissalKey}`);
});
