import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { deleteAnswer, findAnswer, saveAnswer } from "#db/answers/answers";
import { gapRuns } from "#db/answers/gap-runs";
import { db } from "#db/client";
import { ensureCollection } from "#db/library/collections";
import { eraseDocuments, restoreDocument } from "#db/library/document-removal";
import { listCalls } from "#db/runs/calls";
import { loadRun, storeFinishedRun } from "#db/runs/runs";
import { useFakeModel } from "#e2e/harness/model-run";
import { withoutModels } from "#e2e/harness/shelf";
import { COMMAND_LINE as ME } from "#lib/domain/accounts/access";
import { briefSchema } from "#lib/domain/run/brief";
import { seeThrough } from "#lib/engine/execute";
import { addFile } from "#lib/library/add-file";
import { deleteCollection, removeDocuments } from "#lib/library/remove";
import * as answers from "#lib/operations/answers";
import * as ask from "#lib/operations/ask";
import * as gaps from "#lib/operations/gaps";
import { cancel } from "#lib/operations/runs";
import { queueDueGaps } from "./runs";

const REFUND = "How many business days does a refund take?";
const PENGUINS = "Where do emperor penguins breed?";

async function addPage(origin: string, text: string) {
  const { id: collectionId } = await ensureCollection("default");
  const [added] = await addFile({ collectionId, origin, bytes: Buffer.from(text) });
  return { collectionId, documentId: added?.documentId ?? "" };
}
const addRefunds = () => addPage("refunds.md", "# Refunds\n\nA refund takes eleven business days to reach your card.");
const addPenguins = () => addPage("birds.md", "# Penguins\n\nEmperor penguins breed on the sea ice of Antarctica.");
const queue = (lines: string[], more = {}) => gaps.add(ME, { bytes: Buffer.from(lines.join("\n")), ...more });
async function upload(lines: string[], more = {}) {
  const added = await queue(lines, more);
  await seeThrough(added.runId);
  return added;
}
const report = () => gaps.report(ME, {});
const checkAgain = async () => seeThrough((await gaps.check(ME, {})).runId);
const stored = (table: string) => JSON.stringify(db().$client.prepare(`select * from ${table}`).all());

test("open questions are grouped by subject, most asked first, and the same file counts once", async () => {
  await addRefunds();
  const lines = [
    REFUND,
    PENGUINS,
    "Is there a Terraform provider?",
    "Which Terraform versions work?",
    "is there a terraform provider",
  ];
  await upload(lines);
  const { list } = await upload(lines);
  const { counts, open } = await report();
  expect(counts).toMatchObject({ asked: 4, answered: 1, open: 3 });
  expect(open.map(({ subject, times }) => [subject, times])).toEqual([
    [expect.stringMatching(/^Terraform/), 3],
    [PENGUINS, 1],
  ]);

  await gaps.removeList(ME, { list });
  expect(stored("answers") + stored("question_states") + stored("listed_questions")).toBe("[][][]");
});

test("a change to the collection has the open questions asked again, once and for nothing, and closes the gap", async () => {
  await useFakeModel();
  const { collectionId } = await addRefunds();
  await ask.question(ME, { question: PENGUINS });
  const later = () => queueDueGaps(new Map(), Date.now() + 60_000);
  await later();
  expect(await gapRuns(collectionId)).toEqual([]);

  await addPenguins();
  await later();
  await later();
  const runs = await gapRuns(collectionId);
  expect(runs.map(({ brief }) => brief.writer)).toEqual(["quoting"]);
  await seeThrough(runs[0]?.id ?? "");
  expect(await report()).toMatchObject({
    open: [],
    closed: [{ subject: PENGUINS, sections: [{ origin: "birds.md" }] }],
  });
});

test("an answer that a person rejected stays a gap until a newer document answers it", async () => {
  await addRefunds();
  await answers.reject(ME, { answerId: (await ask.question(ME, { question: REFUND })).id });
  await checkAgain();
  expect((await report()).open).toMatchObject([{ subject: REFUND, sections: [{ origin: "refunds.md" }] }]);
  await addPage("timing.md", "# Refunds\n\nA refund takes eleven business days.");
  await checkAgain();
  expect((await report()).counts).toMatchObject({ open: 0, closed: 1 });
});

test("whoever gets a rejected answer again is told so", async () => {
  await addRefunds();
  const told = async () => (await ask.question(ME, { question: REFUND })).warnings.join().includes("does not answer");
  expect(await told()).toBe(false);
  await answers.reject(ME, { answerId: (await ask.question(ME, { question: REFUND })).id });
  expect([await told(), await told()]).toEqual([true, true]);
});

test("an edit that leaves a rejected answer as it was closes nothing", async () => {
  const { collectionId } = await addRefunds();
  await answers.reject(ME, { answerId: (await ask.question(ME, { question: REFUND })).id });
  const text = "# Refunds\n\nA refund takes eleven business days to reach your card.\n\n## Cake\n\nWe like cake.";
  await addFile({ collectionId, origin: "refunds.md", bytes: Buffer.from(text), replace: true });
  await checkAgain();
  expect((await report()).counts).toMatchObject({ open: 1, closed: 0 });
});

test("a model's answer is paid for once, under one cap, and outlasts a refusal to quote", async () => {
  await useFakeModel();
  const { collectionId } = await addRefunds();
  const { runId } = await queue([REFUND], { writer: "model" });
  await expect(queue([REFUND], { writer: "model", spendingCap: 1 })).rejects.toThrow("another spending cap");
  await seeThrough(runId);
  expect(await listCalls([(await upload([REFUND, REFUND], { writer: "model" })).runId])).toEqual([]);
  const refusal = { ...(await ask.question(ME, { question: REFUND, writer: "model" })), writer: "quoting" };
  await saveAnswer({ collectionId, author: "A", answer: { ...refusal, answered: false, answer: "", sentences: [] } });
  expect((await report()).counts).toMatchObject({ answered: 1, open: 0 });
});

test("a deleted question leaves no copy from a later check", async () => {
  await addRefunds();
  const { id } = await ask.question(ME, { question: PENGUINS });
  await checkAgain();
  await deleteAnswer(id);
  expect(stored("answers") + stored("question_states")).toBe("[][]");
});

describe("without local models", () => {
  withoutModels();
  test("the list says that its gaps are in doubt", async () => {
    await addRefunds();
    await upload(["When is a refund sent to a bank abroad by cheque?"]);
    expect((await report()).warnings).toEqual([expect.stringContaining("words alone")]);
  });
});

test("what a persona was refused joins the list, unless the model's reply was the cause", async () => {
  const { collectionId } = await addRefunds();
  const brief = briefSchema.parse({ topic: "Birds", writer: "model", collectionIds: [collectionId] });
  const turn = (number: number, text: string, skipped?: true) => [
    {
      step: `p1/t${number}/ask`,
      event: {
        type: "question.asked" as const,
        question: { id: text, personaId: "p1", turn: number, text, queries: [] },
      },
    },
    {
      step: `p1/t${number}/answer`,
      event: { type: "question.answered" as const, questionId: text, facts: [], skipped },
    },
  ];
  await storeFinishedRun({ task: { kind: "article" }, brief, author: "A" }, [
    { step: "start", event: { type: "interview.started", persona: { id: "p1", name: "Zoologist", focus: "" } } },
    ...turn(1, PENGUINS),
    ...turn(2, "What do puffins eat?", true),
  ]);
  expect((await report()).open).toMatchObject([{ questions: [{ text: PENGUINS, askedBy: { personas: 1 } }] }]);
  await addPenguins();
  await checkAgain();
  expect((await report()).counts).toMatchObject({ open: 0, closed: 1 });
});

test("after a cancelled run, going on answers what it left; a dismissed gap stays out", async () => {
  const { collectionId } = await addRefunds();
  await cancel(ME, await queue([REFUND, PENGUINS]));
  expect((await report()).counts).toMatchObject({ unchecked: 2, open: 0 });
  await seeThrough((await gaps.check(ME, { questions: "unchecked" })).runId);
  await gaps.dismiss(ME, { collectionId, keys: (await report()).open.map(({ id }) => id), dismissed: true });
  await upload([PENGUINS]);
  expect((await report()).counts).toMatchObject({ unchecked: 0, answered: 1, open: 0, dismissed: 1 });
});

test("the list for an expert stays text in a spreadsheet", async () => {
  await addRefunds();
  await upload(['=HYPERLINK("x") penguins?']);
  const [row] = Papa.parse(await gaps.forExpert(ME, {}), { header: true }).data;
  expect(row).toMatchObject({ Question: `'=HYPERLINK("x") penguins?`, Answer: "", "Times asked": "1" });
});

test("a model is called only when asked for, and erasing a document takes its words from answers and prompts", async () => {
  await useFakeModel();
  const { collectionId, documentId } = await addRefunds();
  expect(await listCalls([(await upload([REFUND])).runId])).toEqual([]);
  const { runId } = await upload([REFUND], { writer: "model" });
  expect((await loadRun(runId)).status).toBe("done");
  const { id } = await ask.question(ME, { question: REFUND, writer: "model" });
  expect(stored("calls")).toContain("eleven");

  await removeDocuments([documentId]);
  expect(await findAnswer(id)).toMatchObject({ question: REFUND, content: null });
  await restoreDocument(collectionId, "refunds.md");
  expect((await findAnswer(id))?.content?.answer).toContain("eleven");
  await removeDocuments([documentId]);
  expect(await eraseDocuments(collectionId, ["refunds.md"])).toBe(1);
  expect(stored("answers") + stored("calls") + stored("events")).not.toContain("eleven");
  expect((await report()).counts).toMatchObject({ answered: 0, outdated: 1 });
});

test("deleting a collection deletes all that was asked of it", async () => {
  const { collectionId } = await addRefunds();
  await upload([REFUND, PENGUINS]);
  await deleteCollection(collectionId);
  for (const table of ["answers", "listed_questions", "question_states", "runs", "passages"])
    expect(stored(table), table).toBe("[]");
});
