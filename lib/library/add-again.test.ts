import { expect, test } from "vitest";
import { ensureCollection } from "#db/library/collections";
import { holdingsOf } from "#db/library/document-versions";
import { zipOf } from "#e2e/fakes/files";
import { addUpload, type Upload } from "./add-upload";
import { removeSeen } from "./remove";

const FILES = { "a.md": "One.", "more/b.md": "Two." };
const collection = async () => (await ensureCollection("default")).id;
const origins = async () => (await holdingsOf(await collection())).map(({ origin }) => origin).sort();

async function upload(file: Upload, restore = false) {
  return (await Array.fromAsync(addUpload(file, { collectionId: await collection(), restore }))).flat();
}
const inFolder = (origin: string, text: string) => ({ origin, folder: "docs", bytes: Buffer.from(text) });
const addFolder = () => Promise.all(Object.entries(FILES).map(([origin, text]) => upload(inFolder(origin, text))));
const addZip = (origin: string) =>
  upload({
    origin,
    bytes: zipOf(Object.fromEntries(Object.entries(FILES).map(([name, text]) => [`docs/${name}`, text]))),
  });

test.each([
  ["a folder, then its zip", [addFolder, () => addZip("Archive.zip")]],
  ["a zip, then its folder", [() => addZip("docs.zip"), addFolder]],
])("%s gives each document once", async (_, steps) => {
  for (const step of steps) await step();
  expect(await origins()).toEqual(Object.keys(FILES));
});

test("a zip keeps its folder's name where the collection knows its documents by it", async () => {
  await addZip("Archive.zip");
  expect((await addZip("docs.zip")).map(({ origin, status }) => `${origin} ${status}`)).toEqual([
    "docs/a.md unchanged",
    "docs/more/b.md unchanged",
  ]);
});

test.each([
  [true, "skipped"],
  [false, "added"],
])(
  "a document that was removed (by hand: %s) is %s with its folder, and comes back if chosen",
  async (byHand, status) => {
    const [added] = await upload(inFolder("a.md", "One."));
    await removeSeen(await collection(), [added?.documentId ?? ""], byHand);
    expect(await upload(inFolder("a.md", "Changed."))).toMatchObject([{ status }]);
    await upload(inFolder("a.md", "Changed."), true);
    expect(await origins()).toEqual(["a.md"]);
  },
);

test("removing a version that a colleague has replaced removes nothing, and says so", async () => {
  const seen = (await addFolder()).flat().map(({ documentId = "" }) => documentId);
  await upload(inFolder("a.md", "Changed."));
  await expect(removeSeen(await collection(), seen, true)).rejects.toThrow("someone has added version 2 of a.md");
  expect(await origins()).toEqual(Object.keys(FILES));
});
