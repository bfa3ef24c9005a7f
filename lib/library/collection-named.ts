import { findCollection, listCollections } from "#db/library/collections";
import type { Collection } from "#lib/domain/library/library";
import { Problem } from "#lib/domain/problem";

export async function collectionNamed(name: string): Promise<Collection> {
  const collection = await findCollection(name);
  if (collection) return collection;
  const names = (await listCollections()).map((known) => `“${known.name}”`);
  const advice = names.length ? `Name one of these: ${names.join(", ")}.` : "Add documents first.";
  throw new Problem("not-found", `There is no collection named “${name}”. ${advice}`);
}
