import fc from "fast-check";
import Papa from "papaparse";
import { beforeEach, describe, expect, it } from "vitest";
import { archiveArticle, listArticles, loadArticle } from "#db/articles/articles";
import { saveFinding } from "#db/articles/findings";
import { countByReviewState, loadReview, loadSignOff } from "#db/articles/reviews";
import { saveRevision } from "#db/articles/revisions";
import { createLeasedRun, moveRun, runsOfArticle, storeFinishedRun } from "#db/runs/runs";
import { findInvitation, redeemInvitation } from "#db/team/invitations";
import { listMembers, removeMember } from "#db/team/members";
import { addPolicy, articleToReview } from "#e2e/harness/article-to-review";
import { invite } from "#lib/accounts/invitations";
import { hashOf } from "#lib/accounts/secret";
import { LOCAL_MEMBER, type Member } from "#lib/domain/accounts/access";
import { makeSentence, mapSentences } from "#lib/domain/article/body";
import { unusedTrails } from "#lib/domain/article/trail";
import type { Finding } from "#lib/domain/checking/verdict";
import { type AuditRow, auditRows, worstFirst } from "#lib/domain/review/audit-rows";
import type { Choice } from "#lib/domain/review/review";
import { reviewQueue } from "#lib/domain/review/sign-off";
import { executeRun } from "#lib/engine/execute";
import { applySuggestion, holdBack, restore, reword, suggestWording } from "#lib/operations/mending";
import { acceptSupported, check, comment, decide, returnForChanges, send, signOff } from "#lib/operations/review";
import { asText, auditCsv } from "./csv";
import { reviewJson } from "./json";
import { bindingReviewers, changeAudit, followSentence, loadAudit } from "./reviews";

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
const outOfDate = async () => (await loadAudit(await loadArticle(id))).signOff?.outOfDate;
const queue = async () => [...reviewQueue(await rows(), await loadReview(id), REVIEWER.id)];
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
  await decide(member, {
    articleId: id,
    decision: { sentenceId: sentence.id, choice, seen: concerns, readUntil: Date.now() },
  });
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
    expect(await outOfDate()).toMatch(/source/);
    await send(WRITER, { articleId: id, revision: 1, note: "" });
    await choose(TIMING, "accepted");
    await expect(signOff(REVIEWER, { articleId: id, revision: 1 })).rejects.toThrow(/source that has changed/);
  });

  it("stays with its revision when the article is saved again", async () => {
    await sign();
    await holdBack(WRITER, { articleId: id, sentenceId: await idOf(PRICE) });
    expect(await outOfDate()).toMatch(/article has been changed/);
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
    expect((await rows()).map(({ standing }) => standing)).toEqual(["accepted", "accepted", "rejected", "sound"]);
    expect([...reviewQueue(await rows(), await loadReview(id), REVIEWER.id)]).toEqual([[mended, "flagged"]]);
    await expect(
      decide(REVIEWER, { articleId: id, decision: { sentenceId: old, choice: "accepted", seen: [] } }),
    ).rejects.toThrow(/changed or removed/);
  });
});

describe("a second pass", () => {
  it("takes no acceptance of an earlier label for a reading, whether it was made then or from an old tab", async () => {
    async function relabel(label: string): Promise<void> {
      const { number: after, title, sections, heldBack } = await loadArticle(id);
      Object.assign(sections[0]?.blocks[0] ?? {}, { label });
      await saveRevision({ articleId: id, after, content: { title, sections, heldBack }, author: "Writer", note: "" });
    }
    await sign();
    await relabel("Free plans");
    await choose(LEAD, "accepted");
    await relabel("Free plans");
    expect(await queue()).toEqual([]);
    await relabel("All plans");
    expect(await queue()).toEqual([[await idOf(LEAD), "changed"]]);
    const accept = async (start: string, revision: number) =>
      decide(REVIEWER, {
        articleId: id,
        revision,
        decision: { sentenceId: await idOf(start), choice: "accepted", seen: [] },
      });
    await expect(accept(LEAD, 3)).rejects.toThrow(/Read it again/);
    await accept(TIMING, 3);
    await accept(LEAD, 4);
    expect(await queue()).toEqual([]);
  });

  it("shows an accepted sentence again once its label has changed", async () => {
    await sign();
    const { title, sections, heldBack } = await loadArticle(id);
    Object.assign(sections[0]?.blocks[0] ?? {}, { label: "Free plans" });
    await saveRevision({ articleId: id, after: 1, content: { title, sections, heldBack }, author: "Writer", note: "" });
    expect((await row(LEAD)).standing).toBe("accepted");
    expect(await queue()).toEqual([[await idOf(LEAD), "changed"]]);
    await choose(LEAD, "accepted");
    expect(await queue()).toEqual([]);
  });
});

/** Lets the checks that are waiting end, with the findings as the test has set them. */
async function endChecks(status: "done" | "failed" = "done"): Promise<void> {
  for (const run of await runsOfArticle(id)) await moveRun(run.id, ["queued"], status);
}

/** Saves the next revision with one sentence replaced by others, or by none, as any edit or update would. */
async function change(start: string, texts: string[], factIds?: string[]): Promise<void> {
  const { number, title, sections, heldBack } = await loadArticle(id);
  const changed = mapSentences(sections, (one) =>
    one.text.startsWith(start) ? texts.map((text) => makeSentence({ text, spans: [] }, factIds ?? one.factIds)) : [one],
  );
  await saveRevision({
    articleId: id,
    after: number,
    content: { title, sections: changed, heldBack },
    author: "Writer",
    note: "",
  });
  for (const text of texts) await judge(text);
}

async function joined(name: string, role: Member["role"]): Promise<Member> {
  const invitation = await findInvitation(hashOf((await invite(role, name, null as never)).slice("/join/".length)));
  await redeemInvitation(invitation?.id ?? "", { name, email: `${name}@example.com`, passwordHash: "x" });
  return (await listMembers()).find((member) => member.name === name) as Member;
}

describe("a rejection", () => {
  it("cannot be lifted by the writer, or by an admin who wrote the article, while its reviewer is a member", async () => {
    const [reviewer, admin] = [await joined("Reviewer", "reviewer"), await joined("Admin", "admin")];
    await choose(REFUND, "rejected", reviewer);
    await expect(choose(REFUND, "accepted", admin)).rejects.toThrow(/stands until/);
    await joined("Writer", "writer");
    expect(await bindingReviewers(id, admin)).toEqual([]);
    await reword(admin, { articleId: id, wording: { sentenceId: await idOf(REFUND), text: null } });
    for (const member of [WRITER, admin]) {
      for (const choice of ["accepted", "rejected", null] as const)
        await expect(choose("We refund", choice, member)).rejects.toThrow(/stands until a reviewer has seen/);
    }
    await removeMember(reviewer.id);
    await choose("We refund", "accepted", admin);
    expect((await row("We refund")).standing).toBe("accepted");
  });

  it("is not lifted from a screen that does not show it yet, or its reply", async () => {
    const decision = { sentenceId: await idOf(TIMING), choice: "accepted" as const, seen: [] };
    await choose(TIMING, "rejected");
    const colleague = { ...REVIEWER, id: "c", name: "Colleague" };
    await expect(decide(colleague, { articleId: id, decision })).rejects.toThrow(/Read that first/);
    await comment(WRITER, { articleId: id, sentenceId: decision.sentenceId, text: "It is right." });
    await expect(decide(REVIEWER, { articleId: id, decision })).rejects.toThrow(/Read that first/);
    await choose(TIMING, "accepted");
    expect((await row(TIMING)).standing).toBe("accepted");
  });

  it("follows its sentence, with its note, through new words, a new citation and a split", async () => {
    await choose(TIMING, "rejected");
    await comment(REVIEWER, { articleId: id, sentenceId: await idOf(TIMING), text: "Working days?" });
    await change(TIMING, ["Refunds take 9 days."], (await row(LEAD)).sentence.factIds);
    await change(TIMING, ["Money comes back.", "That takes 9 days."]);
    const rejected = (await rows()).filter(({ standing }) => standing === "rejected");
    expect(rejected.map(({ sentence }) => sentence.text)).toEqual(["Money comes back.", "That takes 9 days."]);
    expect(rejected[0]?.decision).toMatchObject({ name: "Reviewer", carried: { text: "Refunds take 5 days." } });
    expect(await auditCsv(await loadArticle(id))).toContain("Reviewer: Working days?");
  });

  it("follows its sentence through Update research", async () => {
    await choose(TIMING, "rejected");
    await addPolicy(SOURCE.replace("5 days", "9 days"));
    const { brief } = await loadArticle(id);
    await executeRun(await createLeasedRun({ articleId: id, task: { kind: "refresh" }, brief, author: "Writer" }));
    expect(await row("Refunds take 9 days.")).toMatchObject({ standing: "rejected" });
  });

  it("comes back when its sentence is deleted in one save and typed again in another", async () => {
    await choose(TIMING, "rejected");
    await change(TIMING, []);
    await change(LEAD, ["Only an owner can cancel.", "Refunds take just 5 days.", "Ask support for an invoice."]);
    const rejected = (await rows()).filter(({ standing }) => standing === "rejected");
    expect(rejected).toMatchObject([
      { sentence: { text: "Refunds take just 5 days." }, decision: { carried: { text: "Refunds take 5 days." } } },
    ]);
  });

  it("does not pass to an unrelated sentence when its own is deleted", async () => {
    await choose(TIMING, "rejected");
    await change(TIMING, ["Ask support for an invoice."], []);
    expect((await rows()).filter(({ standing }) => standing === "rejected")).toEqual([]);
  });
});

describe("before a sign-off", () => {
  it("deletions are listed, and each changed sentence is read by the signer, however often it was returned", async () => {
    for (const start of [LEAD, REFUND]) await choose(start, "accepted");
    await returnForChanges(REVIEWER, { articleId: id, revision: 1, note: "Shorter." });
    await change(PRICE, []);
    await change(TIMING, ["Refunds take about 5 days."]);
    await returnForChanges(WRITER, { articleId: id, revision: 3, note: "Done." });
    await choose(TIMING, "accepted", WRITER);
    await acceptSupported(REVIEWER, { articleId: id, revision: 3 });
    expect((await loadAudit(await loadArticle(id))).changes).toEqual({
      sentences: { [await idOf(TIMING)]: { since: 1, was: "Refunds take 5 days." } },
      others: [{ kind: "Removed", text: "The Pro plan | $20" }],
    });
    await expect(signOff(REVIEWER, { articleId: id, revision: 3 })).rejects.toThrow(/1 changed sentence waits/);
    await choose(TIMING, "accepted");
    await signOff(REVIEWER, { articleId: id, revision: 3 });
  });

  it("a check has ended, and has not broken off", async () => {
    await check(REVIEWER, { articleId: id });
    await expect(sign()).rejects.toThrow(/still being checked/);
    await endChecks("failed");
    await expect(sign()).rejects.toThrow(/not been checked to the end/);
    await check(REVIEWER, { articleId: id });
    await endChecks();
    await sign();
  });

  it("a check that comes and goes while the findings are read counts as under way", async () => {
    let underway = false;
    const { brief } = await loadArticle(id);
    const signing = changeAudit(id, 1, ({ review }) => {
      underway = review.checks.underway;
      return {};
    });
    await Promise.all([
      storeFinishedRun({ articleId: id, task: { kind: "check" }, brief, author: "Writer" }, []),
      signing,
    ]);
    expect(underway).toBe(true);
  });

  it("no acceptance stands in for a verdict that is missing", async () => {
    await reword(WRITER, { articleId: id, wording: { sentenceId: await idOf(REFUND), text: null } });
    await endChecks();
    for (const start of [LEAD, "We refund"]) await choose(start, "accepted");
    await expect(signOff(REVIEWER, { articleId: id, revision: 2 })).rejects.toThrow(/not been checked to the end/);
  });

  it("the one person of an app without accounts gives a name", async () => {
    for (const start of [LEAD, REFUND]) await choose(start, "accepted", LOCAL_MEMBER);
    await expect(signOff(LOCAL_MEMBER, { articleId: id, revision: 1 })).rejects.toThrow(/real name/);
    await signOff({ ...LOCAL_MEMBER, name: "Signer" }, { articleId: id, revision: 1 });
    expect(await loadSignOff(id)).toMatchObject({ name: "Signer" });
  });
});

it.each([
  ["a source has changed since", () => addPolicy(SOURCE.replace("5 days", "9 days"))],
  ["the review has been opened again", () => choose(TIMING, "rejected")],
])("a sign-off is out of date on screen, in the CSV and in the JSON when %s", async (cause, lapse) => {
  const line = async () => Papa.parse(await auditCsv(await loadArticle(id)), { header: true }).data[0];
  await sign();
  expect(await line()).toMatchObject({
    "Signed by": "Reviewer",
    "Sign-off": expect.stringMatching(/^Reviewer signed/),
  });
  await lapse();
  expect(await outOfDate()).toBe(cause);
  expect(await line()).toMatchObject({
    "Signed by": "",
    "Sign-off": expect.stringMatching(`^Out of date: .*${cause}`),
  });
  expect((await reviewJson(await loadArticle(id))).signOff?.outOfDate).toBe(cause);
});

describe("the desk", () => {
  it("follows a link to a sentence through its rewordings, and not to another in its place", async () => {
    const [timing, lead, price] = [await idOf(TIMING), await idOf(LEAD), await idOf(PRICE)];
    for (const [at, text] of ["Refunds take 6 days.", "Refunds take five days."].entries())
      await reword(WRITER, { articleId: id, revision: at + 1, wording: { sentenceId: await idOf(TIMING), text } });
    await holdBack(WRITER, { articleId: id, revision: 3, sentenceId: price });
    const article = await loadArticle(id);
    expect(await followSentence(article, timing)).toBe(await idOf("Refunds take five"));
    for (const same of [lead, price, "unknown"]) expect(await followSentence(article, same)).toBe(same);
  });

  it("does not ask for the same sentence in the lead and in a section", async () => {
    const [lead, other] = ["Only an owner can cancel.", "Refunds take 5 days."];
    id = await articleToReview(SOURCE, `${lead}[@1]\n\n## Cancelling\n\n${lead}[@1] ${other}[@3]\n`);
    const sound = { verdict: "quoted", score: 1, reason: "", lostScope: null, others: [] } satisfies Finding;
    for (const { sentence } of await rows()) await saveFinding(id, sentence.id, sound);
    expect(await queue()).toEqual([
      [await idOf(LEAD), "spot-check"],
      [await idOf(TIMING), "spot-check"],
    ]);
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
