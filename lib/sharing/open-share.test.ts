import { beforeEach, expect, test } from "vitest";
import { deleteArticle, loadArticle } from "#db/articles/articles";
import { changeReview } from "#db/articles/reviews";
import { saveRevision } from "#db/articles/revisions";
import { ensureCollection } from "#db/library/collections";
import { createLeasedRun } from "#db/runs/runs";
import { type Article, evidenceOf } from "#lib/domain/article/article";
import { makeSentence, mapSentences } from "#lib/domain/article/body";
import { briefSchema } from "#lib/domain/run/brief";
import { plain } from "#lib/domain/text/rich-text";
import { executeRun } from "#lib/engine/execute";
import { addFile } from "#lib/library/add-file";
import { openShare } from "./open-share";
import { shareArticle } from "./share";

const POLICY = `# Refund policy

## Internal refund rules

Refunds on annual plans are paid within 14 days of the request. A refund goes back to the card that paid.

## Refunds on monthly plans

Monthly plans get no refund for a month that has begun.
`;

async function addPolicy(text: string): Promise<string> {
  const { id } = await ensureCollection("default");
  await addFile({ collectionId: id, origin: "finance/refunds.md", bytes: Buffer.from(text), replace: true });
  return id;
}

const revise = (after: number, title: string, sections = article.sections) =>
  saveRevision({
    articleId: article.id,
    after,
    content: { title, sections, heldBack: [] },
    author: "Writer",
    note: "A private note",
  });

const sign = (revision: number) =>
  changeReview(article.id, revision, () => ({
    handover: { name: "Reviewer", at: Date.now(), revision, state: "signed", note: "A private note" },
  }));

const share = (revision: number | null, showQuotes = false, showResearch = false) =>
  shareArticle(article.id, { revision, showQuotes, showResearch }, "Writer");

let article: Article;
beforeEach(async () => {
  const collectionIds = [await addPolicy(POLICY)];
  const brief = briefSchema.parse({ topic: "Refunds", collectionIds, purpose: "A private purpose", perspectives: 1 });
  const run = await createLeasedRun({ task: { kind: "article" }, brief, author: "Writer" });
  await executeRun(run);
  article = await loadArticle(run.articleId);
});

test("quotes, their places and the questions are each absent unless the sharer chose them", async () => {
  const reworded = mapSentences(article.sections, ({ factIds }) => [makeSentence(plain("In other words."), factIds)]);
  await revise(
    1,
    "Refunds",
    reworded.map((section) => ({
      ...section,
      heading: null,
      blocks: section.blocks.map(({ label: _, ...block }) => block),
    })),
  );
  const quotes = [...evidenceOf(article.research).values()].map(({ fact }) => fact.quote);
  const questions = article.research.turns.map(({ text }) => text).filter((text) => text !== "Refunds");

  for (const showQuotes of [false, true]) {
    for (const showResearch of [false, true]) {
      const sent = JSON.stringify(await openShare(await share(2, showQuotes, showResearch)));
      expect(quotes.some((quote) => sent.includes(quote))).toBe(showQuotes);
      expect(sent.includes("finance/refunds.md")).toBe(showQuotes);
      expect(sent.includes('"questions"')).toBe(showResearch);
      if (showQuotes || !showResearch) expect(questions.some((question) => sent.includes(question))).toBe(showResearch);
      expect(sent.includes("Internal refund rules")).toBe(showQuotes);
      expect(sent.includes("Refund policy")).toBe(showQuotes);
      expect(sent).not.toContain("A private");
    }
  }
});

test("one link keeps to its revision, and the other follows the sign-offs until the article is deleted", async () => {
  const [fixed, following] = [await share(1), await share(null)];
  expect(await openShare(following)).toBe("unsigned");
  expect(await openShare(fixed)).toMatchObject({ status: { state: "draft", signOff: null } });
  await sign(1);
  await revise(1, "A second title");
  expect(await openShare(following)).toMatchObject({ number: 1, status: { signOff: { name: "Reviewer" } } });
  expect(await openShare(await share(2))).toMatchObject({ status: { state: "draft", signOff: null } });
  await sign(2);
  expect([await openShare(fixed), await openShare(following)]).toMatchObject([
    { number: 1 },
    { title: "A second title" },
  ]);
  await expect(share(3)).rejects.toMatchObject({ code: "not-found" });
  await deleteArticle(article.id);
  expect(await openShare(fixed)).toBeNull();
});

test("an older revision says that its source has changed, but only when the quoted words have", async () => {
  const token = await share(1);
  await revise(1, "Nothing is cited now", []);
  await addPolicy(`${POLICY}\n## Contact\n\nWrite to the billing team.\n`);
  expect(await openShare(token)).toMatchObject({ status: { stale: false } });
  await addPolicy(POLICY.replace("14 days", "30 days"));
  expect(await openShare(token)).toMatchObject({ status: { stale: true } });
});
