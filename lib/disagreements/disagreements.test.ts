import { beforeEach, expect, test, vi } from "vitest";
import { loadArticle } from "#db/articles/articles";
import { ensureCollection } from "#db/library/collections";
import { eraseDocuments } from "#db/library/document-removal";
import { readEvents } from "#db/runs/events";
import { articleToReview } from "#e2e/harness/article-to-review";
import { COMMAND_LINE as ME } from "#lib/domain/accounts/access";
import { headlineOf, stateOf } from "#lib/domain/disagreements/entry";
import { Problem } from "#lib/domain/problem";
import { seeThrough } from "#lib/engine/execute";
import { addFile } from "#lib/library/add-file";
import { removeDocuments } from "#lib/library/remove";
import { entailment } from "#lib/models/entailment/entailment";
import { compare, list, progress, reopen, settle, stop } from "#lib/operations/disagreements";
import { checkArticle } from "#lib/review/check-article";
import { disagreementLinks } from "./article-links";

vi.mock("#lib/models/entailment/entailment", async (original) => ({ ...(await original()), entailment: vi.fn() }));

/** A model to which a text follows if it has no figure of its own, and is otherwise a contradiction. */
async function byFigures(_model, premise, hypothesis) {
  const entails = Number((hypothesis.match(/\d+/g) ?? []).every((figure) => premise.includes(figure)));
  return { entails, contradicts: 1 - entails };
}
beforeEach(() => void vi.mocked(entailment).mockReset().mockImplementation(byFigures));

const refunds = (days) => `You can ask for a refund within ${days} days of a purchase.`;

async function add(origin, text) {
  const collectionId = (await ensureCollection("default")).id;
  const [added] = await addFile({ collectionId, origin, bytes: Buffer.from(text), replace: true });
  return added.documentId;
}

async function compared() {
  await seeThrough((await compare(ME, {})).runId);
  return list(ME, {});
}

async function handbook() {
  await add("refunds.md", `# Refunds\n\n${refunds(30)}`);
  await add("faq.md", `# FAQ\n\n${refunds(60)}`);
  return (await compared())[0].id;
}

const states = async () => (await list(ME, {})).map(stateOf);
const origins = ({ sides }) => sides.map((side) => side.map(({ passage }) => passage.document.origin).sort());

test("a disagreement that pages repeat is one entry, and the same figures on another matter are another", async () => {
  await add("billing.md", `# Billing\n\n${refunds(30)}`);
  await add("terms.md", "# Terms\n\nAsk us for any refund within 60 days of the purchase.");
  await add("backups.md", "# Backups\n\nThey are kept for 30 days.");
  await add("security.md", "# Security\n\nBackups are encrypted and kept for 60 days.");
  await handbook();
  const entries = await list(ME, {});
  expect(entries.map(headlineOf)).toEqual(["“30 days” or “60 days”?", "“30 days” or “60 days”?"]);
  expect(entries.map(origins)).toEqual([
    [
      ["billing.md", "refunds.md"],
      ["faq.md", "terms.md"],
    ],
    [["backups.md"], ["security.md"]],
  ]);
});

test("no model is asked about sentences that the rules can tell apart", async () => {
  await add("pro.md", `# Pro plan\n\n${refunds(30)}`);
  await add("team.md", `# Team plan\n\n${refunds(60)}`);
  expect(await compared()).toEqual([]);
  expect(entailment).not.toHaveBeenCalled();
});

test("a page that gives both figures means two cases", async () => {
  await add("refunds.md", `# Refunds\n\n${refunds(30)}\n\n## Later\n\n${refunds(60)}`);
  await add("faq.md", `# FAQ\n\n${refunds(30)}`);
  expect(await compared()).toEqual([]);
});

test("both are right until either changes, whatever else happens to their pages", async () => {
  const id = await handbook();
  await settle(ME, { id, right: "both", note: "Two shops." });
  await add("faq.md", `# FAQ\n\nWe are open on Sundays.\n\n${refunds(60)}`);
  expect(await states()).toEqual(["dismissed"]);
  expect(await progress(ME, {})).toMatchObject({ documents: 2, compared: 1 });
  expect(await compared()).toMatchObject([{ settlement: { right: "both", note: "Two shops.", name: ME.name } }]);

  await add("faq.md", `# FAQ\n\n${refunds(90)}`);
  expect((await compared()).map(stateOf)).toEqual(["open"]);
});

test.each([
  ["its figure", `# FAQ\n\n${refunds(30)}`],
  ["a heading that says whom it is for", `# FAQ\n\n## For customers in Norway\n\n${refunds(60)}`],
])("an entry leaves without a run once the wrong side is mended by %s", async (_how, mended) => {
  await settle(ME, { id: await handbook(), right: "first" });
  expect(await states()).toEqual(["to-mend"]);
  await add("faq.md", mended);
  expect(await states()).toEqual([]);
});

test("an entry leaves with a document that is removed, and then erased", async () => {
  const id = await handbook();
  await settle(ME, { id, right: "second" });
  const { document } = (await list(ME, {}))[0].sides[0][0].passage;
  await removeDocuments([document.id]);
  expect(await states()).toEqual([]);
  expect(await eraseDocuments(document.collectionId, [document.origin])).toBe(1);
  expect(await states()).toEqual([]);
  await expect(reopen(ME, { id })).rejects.toThrow("no such disagreement");
});

test("a settlement is not overwritten, but can be reopened by an id from before an edit", async () => {
  const id = await handbook();
  await settle({ ...ME, name: "Reviewer" }, { id, right: "first" });
  await expect(settle(ME, { id, right: "second" })).rejects.toThrow("Reviewer has already settled this");
  await add("refunds.md", `# Refunds\n\nWelcome.\n\n${refunds(30)}`);
  await reopen(ME, { id });
  expect(await states()).toEqual(["open"]);
});

test("a run that was cancelled, or lacked its model, goes on from the documents that it had done", async () => {
  await add("about.md", "# About\n\nWe sell garden tools.");
  await add("refunds.md", `# Refunds\n\n${refunds(30)}`);
  await add("faq.md", `# FAQ\n\n${refunds(60)}`);
  const { runId } = await compare(ME, {});
  await stop(ME, {});
  expect((await progress(ME, {})).run.status).toBe("cancelled");

  vi.mocked(entailment).mockRejectedValueOnce(new Problem("unavailable", "The model is not downloaded."));
  expect(await compared()).toEqual([]);
  expect(await progress(ME, {})).toMatchObject({ compared: 1, run: { id: runId, status: "paused" } });

  expect(await compared()).toHaveLength(1);
  expect((await readEvents(runId)).filter(({ type }) => type === "document.compared")).toHaveLength(3);
});

test("one document is refused, since it would pass on nothing", async () => {
  await add("refunds.md", `# Refunds\n\n${refunds(30)}`);
  await expect(compare(ME, {})).rejects.toThrow("no two documents to compare");
});

test("an article's flag leads to its entry before any run, and shows how that was settled", async () => {
  await add("faq.md", `# FAQ\n\n${refunds(30)}`);
  const articleId = await articleToReview(`# Refunds\n\n${refunds(60)}`, `${refunds(60)}[@1]`);
  await checkArticle(articleId);
  const link = async () => Object.values(await disagreementLinks(await loadArticle(articleId)))[0];
  expect((await link()).settlement).toBeNull();

  await settle(ME, { id: (await link()).href.split("?id=")[1], right: "first", note: "Changed in May." });
  expect((await link()).settlement).toMatchObject({ right: "other", note: "Changed in May." });
  expect(await states()).toEqual(["to-mend"]);
  expect((await compared()).map(stateOf)).toEqual(["to-mend"]);
});
