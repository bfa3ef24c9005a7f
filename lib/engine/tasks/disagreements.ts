import { requireCollection } from "#db/library/collections";
import { holdingsOf } from "#db/library/document-versions";
import type { Job } from "../steps";

/** A step for each document, so a run that was stopped goes on with the next. */
export async function compareCollection({ signal, steps }: Job, collectionId: string): Promise<void> {
  const { documentComparer, stepKeyOf } = await import("#lib/disagreements/compare");
  const compare = await documentComparer(collectionId, signal);
  for (const { id } of await holdingsOf(collectionId)) {
    await requireCollection(collectionId);
    await steps.step(stepKeyOf(id), async () => ({ type: "document.compared", pairs: await compare(id) }));
  }
}
