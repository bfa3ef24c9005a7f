import { join } from "node:path";
import sharp from "sharp";
import { expect, test, vi } from "vitest";
import { dataFolder } from "#db/folders";
import { loadPagePicture } from "#db/library/page-pictures";
import { passagesOfDocument } from "#db/library/passages";
import { type Drawn, sourceFile, writeFiles } from "#e2e/fakes/files";
import { pdfWithScans, scanOf } from "#e2e/fakes/scans";
import { addPaths } from "../../add-paths";
import { plainText } from "../../block";
import { readBlocks } from "../read-blocks";

vi.setConfig({ testTimeout: 120_000 });

const PAGE: Drawn[] = [
  [72, 80, "Loan of equipment", 20],
  [72, 120, "A member may borrow a camera for 14 days, and may renew the loan once if nobody else", 11],
  [72, 135, "has asked for it. A late return costs $2.50 a day.", 11],
];
const TEXT =
  "A member may borrow a camera for 14 days, and may renew the loan once if nobody else has asked for it. A late return costs $2.50 a day.";

test("a scanned page among typed ones is recognised, marked and pictured, with progress, and they are not", async () => {
  const pdf = await pdfWithScans([{ text: "This page was typed." }, { jpeg: await scanOf(PAGE, 1.5), text: "Copy 7" }]);
  const notes: string[] = [];
  const path = join(writeFiles(dataFolder(), { "loans.pdf": pdf }), "loans.pdf");
  const [added] = await addPaths([path], { collection: "c", onProgress: (note) => notes.push(note) });
  const id = added?.documentId ?? "";
  expect(added?.message).toMatch(/page 2 was recognised/);
  expect(notes).toEqual(["loans.pdf: recognising text, page 1 of 1"]);
  const passages = await passagesOfDocument(id);
  expect(passages.map(({ page, recognised }) => [page, recognised])).toEqual([
    [1, undefined],
    [2, true],
  ]);
  expect(passages[1]?.text).toContain(TEXT);
  expect(await loadPagePicture(id, 1)).toBeNull();
  expect(await sharp((await loadPagePicture(id, 2)) ?? "").metadata()).toMatchObject({ format: "webp", width: 1400 });
});

test("a picture that lies upside down is read with its heading, and shown upright", async () => {
  const [reading] = await readBlocks(sourceFile("loans.jpg", await scanOf(PAGE, 180)));
  expect(reading?.blocks.map(({ kind, text }) => [kind, text])).toEqual([
    ["heading", "Loan of equipment"],
    ["prose", TEXT],
  ]);
  const top = sharp(reading?.pictures?.[0]?.picture).extract({ left: 0, top: 0, width: 1000, height: 400 });
  expect((await sharp(await top.toBuffer()).stats()).channels[0]?.min).toBeLessThan(100);
});

test("each page of a TIFF is read, and a table keeps its rows", async () => {
  const rows = [
    ["Item", "Days", "Deposit"],
    ["Camera", "14", "$200"],
    ["Tripod", "28", "$35"],
    ["Projector", "10", "$450"],
  ];
  const table = rows.flatMap((row, y) => row.map((text, x): Drawn => [72 + x * 130, 100 + y * 20, text, 11]));
  const tiff = sharp([await scanOf(PAGE), await scanOf(table)], { join: { animated: true } }).tiff({
    compression: "lzw",
  });
  const [reading] = await readBlocks(sourceFile("loans.tif", await tiff.toBuffer()));
  expect(plainText(reading?.blocks.filter(({ page }) => page === 2) ?? [])).toContain(
    "Item: Tripod | Days: 28 | Deposit: $35",
  );
});

test("a folder's pictures are read only when asked for, and are not retired by leaving that out", async () => {
  const folder = writeFiles(join(dataFolder(), "docs"), { "a.md": "Text.", "loans.jpg": await scanOf(PAGE) });
  const add = async (options = {}) =>
    (await addPaths([folder], { collection: "c", prune: true, ...options })).map(({ status }) => status);
  expect(await add()).toEqual(["added", "skipped"]);
  expect(await add({ pictures: true })).toEqual(["unchanged", "added"]);
  expect(await add()).toEqual(["unchanged", "skipped"]);
});

test("what cannot be recognised is refused with the cause, and no language is downloaded", async () => {
  const blank = await scanOf([]);
  await expect(readBlocks(sourceFile("a.jpg", blank))).rejects.toThrow(/no text/);
  await expect(readBlocks(sourceFile("a.png", "<svg/>"))).rejects.toThrow(/not a picture/);
  vi.stubEnv("STORMDESK_OCR_LANGUAGES", "eng+xyz");
  await expect(readBlocks(sourceFile("a.jpg", await scanOf(PAGE))).finally(vi.unstubAllEnvs)).rejects.toThrow(
    /xyz\.traineddata/,
  );
});
