import { expect, test } from "vitest";
import { db } from "#db/client";
import { ensureCollection, listCollections } from "#db/library/collections";
import { eraseDocuments, restoreDocument } from "#db/library/document-removal";
import { loadDocument } from "#db/library/documents";
import { countDocuments } from "#db/library/library-overview";
import { expanderWords } from "#db/schema/search";
import { saveEmbeddings } from "#db/search/embeddings";
import { sourceFile } from "#e2e/fakes/files";
import { searchLibrary } from "#lib/search/search";
import { addFile } from "./add-file";
import { addVersion } from "./add-version";
import { deleteCollection, removeDocuments } from "./remove";

async function library(): Promise<{ collectionId: string; id: string }> {
  const { id: collectionId } = await ensureCollection("c");
  const [added] = await addFile({ collectionId, origin: "a.md", bytes: Buffer.from("Refunds take a week.") });
  return { collectionId, id: added?.documentId ?? "" };
}

const hits = async (collectionId: string) =>
  (await searchLibrary({ collectionIds: [collectionId], query: "refunds", topK: 3, mode: "lexical" })).length;

test("a removed document leaves search, and can be restored", async () => {
  const { collectionId, id } = await library();
  await removeDocuments([id]);
  expect([await hits(collectionId), await countDocuments({ collectionId, removed: true })]).toEqual([0, 1]);
  await restoreDocument(collectionId, "a.md");
  expect([await hits(collectionId), await countDocuments({ collectionId, removed: true })]).toEqual([1, 0]);
});

test("only a removed document can be erased, and then all its versions go", async () => {
  const { collectionId, id } = await library();
  const [next] = await addVersion(collectionId, id, sourceFile("other.html", "<p>Refunds take a day.</p>"));
  expect(next).toMatchObject({ origin: "a.md", status: "changed" });
  expect(await eraseDocuments(collectionId, ["a.md"])).toBe(0);
  await removeDocuments([next?.documentId ?? ""]);
  expect(await eraseDocuments(collectionId, ["a.md"])).toBe(1);
  expect(await loadDocument(id)).toBeNull();
});

test("deleting a collection erases what no run has seen, and frees its name", async () => {
  const { collectionId, id } = await library();
  await deleteCollection(collectionId);
  expect([await listCollections(), await loadDocument(id)]).toEqual([[], null]);
  expect((await ensureCollection("c")).id).not.toBe(collectionId);
});

test("erasing leaves no embedding behind, and deleting no word that the expander learned", async () => {
  const { collectionId, id } = await library();
  const count = (table: string) => db().$client.prepare(`select count(*) from ${table}`).pluck().get();
  await saveEmbeddings("model", [{ row: 1, key: "key", vector: Buffer.alloc(4) }]);
  db().insert(expanderWords).values({ collectionId, term: "refund", word: "refunds" }).run();
  await removeDocuments([id]);
  expect(count("embeddings")).toBe(1);
  await eraseDocuments(collectionId, ["a.md"]);
  expect(count("embeddings")).toBe(0);
  await deleteCollection(collectionId);
  expect(count("expander_words")).toBe(0);
});

test("a new version from an out-of-date page does not supersede a colleague's", async () => {
  const { collectionId, id } = await library();
  const [theirs] = await addVersion(collectionId, id, sourceFile("a.md", "Refunds take a day."));
  const mine = sourceFile("a.md", "Refunds take a month.");
  await expect(addVersion(collectionId, id, mine)).rejects.toThrow(/Version 2 .* added meanwhile/);
  expect(await addVersion(collectionId, theirs?.documentId ?? "", mine)).toMatchObject([{ status: "changed" }]);
});
