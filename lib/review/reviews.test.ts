import fc from "fast-check";
import Papa from "papaparse";
import { beforeEach, describe, expect, it } from "vitest";
import { archiveArticle, listArticles, loadArticle } from "#db/articles/articles";
import { saveFinding } from "#db/articles/findings";
import { countByReviewState, loadReview, loadSignOff } from "#db/articles/reviews";
import { saveRevision } from "#db/articles/revisions";
import { addPolicy, articleToReview } from "#e2e/harness/article-to-review";
import type { Member } from "#lib/domain/accounts/access";
import { unusedTrails } from "#lib/domain/article/trail";
import type { Finding } from "#lib/domain/checking/verdict";
import { type AuditRow, auditRows, worstFirst } from "#lib/domain/review/audit-rows";
import { type Choice, whyOutOfDate } from "#lib/domain/review/review";
import { reviewQueue } from "#lib/domain/review/sign-off";
import { applySuggestion, holdBack, restore, reword, suggestWording } from "#lib/operations/mending";
import { acceptSupported, comment, decide, returnForChanges, send, signOff } from "#lib/operations/review";
import { asText, auditCsv } from "./csv";
import { reviewJson } from "./json";
import { loadAudit } from "./reviews";

const WRITER: Member = { id: "w", name: "Writer", role: "writer" };
const REVIEWER: Member = { id: "r", name: "Reviewer", role: "reviewer" };

const SOURCE = `# Policy

Only an owner can cancel. We refund an [annual plan](https://example.com/plans) if traffic stayed under 100 GB.
Refunds take 5 days. Data is kept for 30 days.

| Plan | Price |
| --- | --- |
| Pro | $20 |
`;
const ARTICLE = `Only an owner can cancel.[@1]

## Refunds

Refunds take 5 days.[@3] Annual plans are refunded.[@2]

| Plan | Price |
| --- | --- |
| The Pro plan | $20[@5] |
`;
const [LEAD, TIMING, REFUND, PRICE] = ["Only an", "Refunds take", "Annual plans", "The Pro"];

let id: string;
const rows = async () => auditRows(await loadAudit(await loadArticle(id)));
const state = async () => (await loadReview(id)).state;

async function row(start: string): Promise<AuditRow> {
  const found = (await rows()).find(({ sentence }) => sentence.text.startsWith(start));
  if (!found) throw new Error(`No sentence starts with "${start}".`);
  return found;
}
const idOf = async (start: string) => (await row(start)).sentence.id;

async function judge(start: string, finding: Partial<Finding> = {}): Promise<void> {
  await saveFinding(id, await idOf(start), {
    verdict: "supported",
    score: 1,
    reason: "",
    lostScope: null,
    others: [],
    ...finding,
  });
}
async function choose(start: string, choice: Choice | null, member = REVIEWER): Promise<void> {
  const { sentence, concerns } = await row(start);
  await decide(member, { articleId: id, decision: { sentenceId: sentence.id, choice, seen: concerns } });
}
async function sign(): Promise<void> {
  for (const start of [LEAD, REFUND]) await choose(start, "accepted");
  await signOff(REVIEWER, { articleId: id, revision: 1 });
}

beforeEach(async () => {
  id = await articleToReview(SOURCE, ARTICLE, [
    { text: "Data is kept for 90 days.", reason: "", factIds: ["gone"], heading: "Data" },
  ]);
  for (const start of [LEAD, TIMING, PRICE]) await judge(start);
  await judge(REFUND, { verdict: "partial" });
});

describe("signing off", () => {
  it("records name, time and revision", async () => {
    await sign();
    expect(await loadSignOff(id)).toEqual({ name: "Reviewer", revision: 1, at: expect.closeTo(Date.now(), -5) });
    await expect(signOff(REVIEWER, { articleId: id, revision: 1 })).rejects.toThrow(/already signed/);
  });

  it("is refused while a flagged sentence is not accepted, or any is rejected", async () => {
    for (const start of [LEAD, TIMING]) await choose(start, "accepted");
    await expect(signOff(REVIEWER, { articleId: id, revision: 1 })).rejects.toThrow(
      /1 flagged sentence is not accepted/,
    );
    await choose(REFUND, "accepted");
    await choose(PRICE, "rejected");
    await expect(signOff(REVIEWER, { articleId: id, revision: 1 })).rejects.toThrow(/1 sentence is rejected/);
    await choose(PRICE, null);
    await signOff(REVIEWER, { articleId: id, revision: 1 });
    expect(await state()).toBe("signed");
  });

  it("takes neither a bulk decision nor someone else's for the signer's own check", async () => {
    await choose(REFUND, "accepted", WRITER);
    await acceptSupported(REVIEWER, { articleId: id, revision: 1 });
    await expect(signOff(REVIEWER, { articleId: id, revision: 1 })).rejects.toThrow(/of the lead.*of “Refunds”/);
  });

  it("is refused for a revision that is no longer the latest", async () => {
    for (const start of [LEAD, REFUND]) await choose(start, "accepted");
    await holdBack(WRITER, { articleId: id, sentenceId: await idOf(PRICE) });
    await expect(signOff(REVIEWER, { articleId: id, revision: 1 })).rejects.toThrow(/now at revision 2/);
  });

  it("goes out of date when a source changes, and exactly that sentence then bars another", async () => {
    await sign();
    await addPolicy(SOURCE.replace("5 days", "9 days"));
    const stale = (await rows()).filter(({ standing }) => standing === "stale");
    expect(stale.map(({ sentence }) => sentence.text)).toEqual(["Refunds take 5 days."]);
    expect(whyOutOfDate(await loadReview(id), 1, true)).toMatch(/source/);
    await send(WRITER, { articleId: id, revision: 1, note: "" });
    await choose(TIMING, "accepted");
    await expect(signOff(REVIEWER, { articleId: id, revision: 1 })).rejects.toThrow(/source that has changed/);
  });

  it("stays with its revision when the article is saved again", async () => {
    await sign();
    await holdBack(WRITER, { articleId: id, sentenceId: await idOf(PRICE) });
    expect(whyOutOfDate(await loadReview(id), 2, false)).toMatch(/article has been changed/);
    expect(await reviewJson(await loadArticle(id))).toMatchObject({ state: "draft", signOff: null });
    expect(await reviewJson(await loadArticle(id, 1))).toMatchObject({
      state: "signed",
      signOff: { name: "Reviewer" },
    });
  });
});

describe("decisions", () => {
  it("are taken worst first", async () => {
    await judge(PRICE, { verdict: "contradicted" });
    await judge(TIMING, { lostScope: "It is for Pro only." });
    expect(worstFirst(await rows()).map(({ concerns }) => concerns)).toEqual([
      ["contradicted"],
      ["partial"],
      ["scope"],
      [],
    ]);
  });

  it("in bulk leave flagged and decided sentences alone", async () => {
    await choose(TIMING, "rejected");
    await acceptSupported(REVIEWER, { articleId: id, revision: 1 });
    expect((await rows()).map(({ standing, decision }) => [standing, decision?.bulk])).toEqual([
      ["accepted", true],
      ["rejected", false],
      ["flagged", undefined],
      ["accepted", true],
    ]);
  });

  it("do not cover a flag that is raised afterwards", async () => {
    await choose(TIMING, "accepted");
    await judge(TIMING, { verdict: "contradicted" });
    expect((await row(TIMING)).standing).toBe("flagged");
  });

  it("stay with unchanged sentences, so that the second pass has only what changed", async () => {
    for (const start of [LEAD, TIMING]) await choose(start, "accepted");
    const old = await idOf(REFUND);
    await choose(REFUND, "rejected");
    await returnForChanges(REVIEWER, { articleId: id, revision: 1, note: "" });
    const mended = await reword(WRITER, { articleId: id, wording: { sentenceId: old, text: null } });
    await judge("We refund", { verdict: "quoted" });
    expect((await rows()).map(({ standing }) => standing)).toEqual(["accepted", "accepted", "sound", "sound"]);
    expect([...reviewQueue(await rows(), await loadReview(id), REVIEWER.id)]).toEqual([[mended, "changed"]]);
    await expect(
      decide(REVIEWER, { articleId: id, decision: { sentenceId: old, choice: "accepted", seen: [] } }),
    ).rejects.toThrow(/changed or removed/);
  });
});

describe("a second pass", () => {
  it("shows an accepted sentence again once its label has changed", async () => {
    await sign();
    const { title, sections, heldBack } = await loadArticle(id);
    Object.assign(sections[0]?.blocks[0] ?? {}, { label: "Free plans" });
    await saveRevision({ articleId: id, after: 1, content: { title, sections, heldBack }, author: "Writer", note: "" });
    expect(await row(LEAD)).toMatchObject({ standing: "accepted", changed: true });
    await choose(LEAD, "accepted");
    expect((await rows()).filter(({ changed }) => changed)).toEqual([]);
  });
});

describe("states", () => {
  it("put the article in one queue at a time", async () => {
    const queues = async () =>
      Object.entries(await countByReviewState()).flatMap(([name, count]) => (count ? [name] : []));
    expect(await queues()).toEqual(["draft"]);
    await send(WRITER, { articleId: id, revision: 1, note: "" });
    expect(await queues()).toEqual(["in-review"]);
    await expect(returnForChanges(REVIEWER, { articleId: id, revision: 1, note: " " })).rejects.toThrow(
      /Say what should change/,
    );
    await returnForChanges(REVIEWER, { articleId: id, revision: 1, note: "Too short." });
    expect((await listArticles({ state: "returned", limit: 5 })).articles).toMatchObject([{ id, state: "returned" }]);
    expect((await listArticles({ state: "draft", limit: 5 })).total).toBe(0);
    await sign();
    expect(await queues()).toEqual(["signed"]);
    await choose(TIMING, "rejected");
    expect(await queues()).toEqual(["in-review"]);
    await archiveArticle(id, true);
    expect(await queues()).toEqual([]);
  });
});

describe("mending", () => {
  it("uses the source's words with their link, and a row's cells", async () => {
    await reword(WRITER, { articleId: id, wording: { sentenceId: await idOf(REFUND), text: null } });
    await reword(WRITER, { articleId: id, wording: { sentenceId: await idOf(PRICE), text: null } });
    expect((await row("We refund")).sentence.spans).toMatchObject([{ href: "https://example.com/plans" }]);
    expect((await row("Pro")).sentence).toMatchObject({ text: "Pro | $20", cells: [{ end: 3 }, { start: 6 }] });
    await expect(
      reword(WRITER, { articleId: id, wording: { sentenceId: await idOf(LEAD), text: null } }),
    ).rejects.toThrow(/no other words/);
  });

  it("keeps a reviewer's wording as a suggestion until a writer applies it, once", async () => {
    const { id: sentenceId, factIds } = (await row(REFUND)).sentence;
    await suggestWording(REVIEWER, {
      articleId: id,
      wording: { sentenceId, text: "Some plans are refunded. Traffic must be low." },
    });
    expect((await loadArticle(id)).number).toBe(1);
    const commentId = (await loadReview(id)).comments[0]?.id ?? "";
    await applySuggestion(WRITER, { articleId: id, commentId });
    for (const start of ["Some plans", "Traffic must"]) expect((await row(start)).sentence.factIds).toEqual(factIds);
    await expect(applySuggestion(WRITER, { articleId: id, commentId })).rejects.toThrow(/changed or removed/);
  });

  it("refuses wording that is empty, endless or has the wrong number of cells", async () => {
    const sentenceId = await idOf(PRICE);
    await expect(reword(WRITER, { articleId: id, wording: { sentenceId, text: " " } })).rejects.toThrow(
      /Type the new wording/,
    );
    await expect(reword(WRITER, { articleId: id, wording: { sentenceId, text: "x".repeat(5000) } })).rejects.toThrow(
      /4000 characters/,
    );
    await expect(reword(WRITER, { articleId: id, wording: { sentenceId, text: "Pro" } })).rejects.toThrow(/2 cells/);
  });

  it("restores a held-back sentence to its section, once, without a citation that leads nowhere", async () => {
    const held = { index: 0, text: "Data is kept for 90 days." };
    await restore(WRITER, { articleId: id, ...held });
    expect(await row("Data is")).toMatchObject({ section: { heading: "Data" }, sentence: { factIds: [] } });
    await expect(restore(WRITER, { articleId: id, ...held })).rejects.toThrow(/no longer held back/);
  });

  it("lists a sentence that is taken out, and its fact as unused", async () => {
    await holdBack(WRITER, { articleId: id, sentenceId: await idOf(TIMING) });
    const article = await loadArticle(id);
    expect(article.heldBack.at(-1)).toMatchObject({ text: "Refunds take 5 days.", heading: "Refunds" });
    expect(unusedTrails(article).map(({ fact }) => fact.quote)).toEqual([
      "Refunds take 5 days.",
      "Data is kept for 30 days.",
    ]);
  });
});

describe("the CSV", () => {
  it("has a line a citation, with its decision and trail", async () => {
    await choose(REFUND, "rejected", { ...REVIEWER, name: "=1+1" });
    await comment(REVIEWER, { articleId: id, sentenceId: await idOf(REFUND), text: 'Say "if",\nplease' });
    const { data } = Papa.parse(await auditCsv(await loadArticle(id)), { header: true, skipEmptyLines: true });
    expect(data).toHaveLength(4);
    expect(data[2]).toMatchObject({
      Sentence: "Annual plans are refunded.",
      Verdict: "partial",
      Decision: "rejected",
      "Decided by": "'=1+1",
      Comments: 'Reviewer: Say "if",\nplease',
      Citation: "3",
      Origin: "policy.md",
      Persona: "Basic fact writer",
    });
  });

  it("lets no cell start a formula, whichever separator the spreadsheet expects", () => {
    const cell = fc.string({ unit: fc.constantFrom(...'=+-@＝ \t\r\n;"a1\u200b') });
    fc.assert(
      fc.property(cell, (text) => {
        expect(asText(text)).not.toMatch(/^[\s\u200b]*[=+\-@＝]|[;\t\r\n][ "]*[=+\-@＝]/);
        expect(asText(text).replaceAll("'", "")).toBe(text);
      }),
      { seed: 20261225, numRuns: 2000 },
    );
  });
});
