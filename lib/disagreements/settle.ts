import { deleteSettlements, saveSettlements } from "#db/disagreements/settlements";
import type { Settlement } from "#lib/domain/disagreements/entry";
import { Problem } from "#lib/domain/problem";
import { dismissalKey } from "#lib/verify/dismissals";
import { placeOf } from "./compare";
import { findEntry, type ListedEntry } from "./list";

async function requireEntry(collectionId: string, id: string): Promise<ListedEntry> {
  const entry = await findEntry(collectionId, id);
  if (entry) return entry;
  throw new Problem("not-found", "This collection has no such disagreement. One of its sources may have been mended.");
}

/** Settles each pair of an entry. A page that joins it later is a new question. */
export async function settleEntry(collectionId: string, id: string, { right, ...stamp }: Settlement): Promise<void> {
  const { pairs } = await requireEntry(collectionId, id);
  // Copies of one page have one key.
  const distinct = new Map(pairs.map((pair) => [pair.key, pair]));
  await saveSettlements(
    [...distinct.values()].map(({ key, strength, quotes: [first, second] }) => ({
      collectionId,
      key,
      pair: { places: [placeOf(first), placeOf(second)], strength },
      rightKey: right === "both" ? null : dismissalKey([right === "first" ? first : second]),
      ...stamp,
    })),
  );
}

export async function reopenEntry(collectionId: string, id: string): Promise<void> {
  const { pairs } = await requireEntry(collectionId, id);
  await deleteSettlements(
    collectionId,
    pairs.map(({ key }) => key),
  );
}
