import { z } from "zod";
import { comparisonRuns, queueComparison } from "#db/disagreements/comparison-runs";
import { holdingsOf } from "#db/library/document-versions";
import { moveRun } from "#db/runs/runs";
import { comparisonOf, listEntries } from "#lib/disagreements/list";
import { reopenEntry, settleEntry } from "#lib/disagreements/settle";
import { LONGEST_NOTE, rightSchema } from "#lib/domain/disagreements/entry";
import { Problem } from "#lib/domain/problem";
import { collectionNamed } from "#lib/library/collection-named";
import { id, operation } from "./operation";

const ofCollection = { collection: z.string().default("default") };
const idOf = async (name: string) => (await collectionNamed(name)).id;

export const progress = operation("read", ofCollection, async ({ collection }) => comparisonOf(await idOf(collection)));

export const list = operation("read", ofCollection, async ({ collection }) => listEntries(await idOf(collection)));

/** Starts a run, or resumes one that was stopped. Asking twice compares once. */
export const compare = operation("review", ofCollection, async ({ collection }, { name }) => {
  const collectionId = await idOf(collection);
  if ((await holdingsOf(collectionId)).length < 2)
    throw new Problem("not-found", `The collection “${collection}” has no two documents to compare. Add some first.`);
  return { runId: await queueComparison(collectionId, name) };
});

export const stop = operation("review", ofCollection, async ({ collection }) => {
  const [run] = await comparisonRuns(await idOf(collection));
  if (run) await moveRun(run.id, ["queued", "running", "paused"], "cancelled");
});

const note = z.string().trim().max(LONGEST_NOTE).default("");
export const settle = operation("review", { ...ofCollection, id, right: rightSchema, note }, async (input, { name }) =>
  settleEntry(await idOf(input.collection), input.id, { right: input.right, note: input.note, name, at: Date.now() }),
);

export const reopen = operation("review", { ...ofCollection, id }, async ({ collection, id }) =>
  reopenEntry(await idOf(collection), id),
);
