import { join } from "node:path";
import { expect, test } from "vitest";
import { dataFolder } from "#db/folders";
import { ensureCollection } from "#db/library/collections";
import { storeDocuments } from "#db/library/document-versions";
import { warningsOf } from "#db/library/documents";
import { passagesOfDocument } from "#db/library/passages";
import { writeFiles } from "#e2e/fakes/files";
import { contentOf } from "#e2e/fakes/reading";
import { addPaths } from "./add-paths";

const add = async (files: Record<string, string>) =>
  (await addPaths([writeFiles(join(dataFolder(), "docs"), files)], { collection: "c", replace: true }))[0];

test("a document of an earlier reader gets a new version only if its file now reads differently", async () => {
  const files = { "a.md": "It costs $9 excl. VAT.", "b.md": "Run it:\n\n```sh\nup\n```" };
  const [cut, whole] = [await contentOf("a.md", files["a.md"]), await contentOf("b.md", "Run it:\n\n```\nup\n```")];
  // The same blocks, and so the same hash, but cut at the abbreviation.
  for (const passage of cut.passages)
    passage.units = passage.units.flatMap((unit) => [
      { ...unit, end: 17 },
      { ...unit, start: 18 },
    ]);
  const collectionId = (await ensureCollection("c")).id;
  const [, before] = await storeDocuments([cut, whole], {
    collectionId,
    source: "library",
    folder: null,
    file: null,
    replace: true,
  });

  const folder = writeFiles(join(dataFolder(), "docs"), files);
  const again = () => addPaths([folder], { collection: "c", replace: true });
  expect(await again()).toMatchObject([{ status: "changed" }, { status: "unchanged", documentId: before?.documentId }]);
  expect((await passagesOfDocument(before?.documentId ?? ""))[0]?.units.at(-1)).toMatchObject({ language: "sh" });
  expect(await again()).toMatchObject([{ status: "unchanged" }, { status: "unchanged" }]);
});

test("a passage whose new reading has another label is not changed in place", async () => {
  const files = { "a.md": "It costs $9." };
  const old = await contentOf("a.md", files["a.md"]);
  for (const unit of old.passages.flatMap(({ units }) => units)) unit.labels = ["Free plans"];
  const collectionId = (await ensureCollection("c")).id;
  const arrival = { collectionId, source: "library", folder: null, file: null, replace: true } as const;
  const [before] = await storeDocuments([old], arrival);
  expect(await add(files)).toMatchObject({ status: "changed" });
  expect((await passagesOfDocument(before?.documentId ?? ""))[0]?.units).toMatchObject([{ labels: ["Free plans"] }]);
});

test("a warning is told and stored, and goes when its cause does", async () => {
  const warning = "Includes were left out, since they were not found in the source: fees.md.";
  const first = await add({ "a.md": 'We bill.\n\n--8<-- "fees.md"' });
  expect([first?.message, await warningsOf(first?.documentId ?? "")]).toEqual([warning, [warning]]);
  expect(await add({ "a.md": "We bill." })).toMatchObject({ status: "unchanged", message: undefined });
  expect(await warningsOf(first?.documentId ?? "")).toEqual([]);
});
