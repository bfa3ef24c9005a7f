import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { setDismissed } from "#db/answers/asked-questions";
import { deleteQuestionList, saveQuestionList } from "#db/answers/question-lists";
import { packageFolder } from "#db/folders";
import { requireCollection } from "#db/library/collections";
import { countDocuments } from "#db/library/library-overview";
import { GAP_LIMITS } from "#lib/domain/gaps/question";
import { Problem } from "#lib/domain/problem";
import { briefSchema } from "#lib/domain/run/brief";
import { expertList } from "#lib/gaps/expert-list";
import { readQuestions } from "#lib/gaps/read-questions";
import { gapReport, gapWith } from "#lib/gaps/report";
import { queueGaps } from "#lib/gaps/runs";
import { collectionNamed } from "#lib/library/collection-named";
import { addSample, SAMPLE_COLLECTION } from "#lib/library/sample";
import { verifyModels } from "#lib/models/chat/settings";
import { flag, id, operation } from "./operation";

const named = { collection: z.string().default("default") };
const shown = { ...named, list: id.optional() };
const file = {
  name: z.string().trim().min(1).max(300).default("questions.txt"),
  bytes: z.instanceof(Uint8Array),
  column: z.string().trim().max(300).optional(),
};
const dollars = (typed: unknown) => (String(typed ?? "").trim() ? Number(typed) : null);
/** The quoting writer unless a model is asked for: a file can hold thousands of questions. */
const paying = {
  writer: briefSchema.shape.writer,
  spendingCap: z.preprocess(dollars, briefSchema.shape.spendingCap).optional(),
};

async function readyToAnswer(collection: string, writer: string): Promise<string> {
  const { id: collectionId, name } = await collectionNamed(collection);
  if (!(await countDocuments({ collectionId, removed: false })))
    throw new Problem("conflict", `“${name}” has no documents, so every question would be a gap. Add some first.`);
  if (writer === "model") await verifyModels();
  return collectionId;
}

/** What a file asks, before anything is stored or spent. */
export const preview = operation("write", file, (input) => {
  const { questions, columns, skipped } = readQuestions(input);
  return { questions: questions.length, columns, skipped, first: questions.slice(0, 5).map(({ text }) => text) };
});

/** Keeps a file's questions, and queues the run that answers them. */
export const add = operation("write", { ...named, ...file, ...paying }, async (input, { name: author }) => {
  const { collection, name, writer, spendingCap } = input;
  const collectionId = await readyToAnswer(collection, writer);
  const { questions, columns, skipped } = readQuestions(input);
  const listId = await saveQuestionList({ collectionId, name, author, questions });
  const run = await queueGaps({ collectionId, questions: { listId }, writer, spendingCap, author });
  return { runId: run.id, list: listId, questions: questions.length, columns, skipped };
});

/** Gives the sample collection's id. */
export const trySample = operation("write", {}, async (_, member) => {
  const collectionId = await addSample();
  const bytes = await readFile(join(packageFolder(), "samples", "tickets.csv"));
  await add(member, { collection: SAMPLE_COLLECTION, name: "tickets.csv", bytes });
  return collectionId;
});

/** Queues a run for the open questions, or for those that a cancelled run left. */
export const check = operation(
  "write",
  { ...named, ...paying, questions: z.enum(["open", "unchecked"]).default("open") },
  async ({ collection, ...request }, { name: author }) => {
    const collectionId = await readyToAnswer(collection, request.writer);
    return { runId: (await queueGaps({ ...request, collectionId, author })).id };
  },
);

export const report = operation("read", shown, async ({ collection, list }) =>
  gapReport((await collectionNamed(collection)).id, list),
);

/** As CSV: every open gap, or the one that holds the question `gap`. */
export const forExpert = operation("read", { ...shown, gap: id.optional() }, async ({ collection, list, gap }) => {
  const found = await gapReport((await collectionNamed(collection)).id, list);
  if (!gap) return expertList(found.open);
  const one = gapWith(found, gap);
  if (one) return expertList([one]);
  throw new Problem("not-found", "This gap has been closed or dismissed. Reload the list.");
});

export const dismiss = operation(
  "write",
  { collectionId: id, keys: z.array(id).max(GAP_LIMITS.questions), dismissed: flag },
  async ({ collectionId, keys, dismissed }) =>
    setDismissed((await requireCollection(collectionId)).id, keys, dismissed),
);

export const removeList = operation("write", { list: id }, async ({ list }) => {
  if (!(await deleteQuestionList(list)))
    throw new Problem("conflict", "Its questions are being answered. Cancel that first.");
});
