import { rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { dataFolder } from "#db/folders";
import { ensureCollection, updateCollection } from "#db/library/collections";
import { loadDocument, versionsOf } from "#db/library/documents";
import { passagesOfDocument } from "#db/library/passages";
import { type Files, pdfOf, writeFiles, zipOf } from "#e2e/fakes/files";
import { startLoopback } from "#e2e/fakes/loopback";
import { type AddResult, LIBRARY_LIMITS } from "#lib/domain/library/library";
import { saveWebSettings } from "#lib/http/web-settings";
import { searchLibrary } from "#lib/search/search";
import { type AddOptions, addPaths } from "./add-paths";
import { addUpload } from "./add-upload";

const folder = (name: string, files: Files) => writeFiles(join(dataFolder(), name), files);
const file = (name: string, held: Files[string]) => join(folder("lone", { [name]: held }), name);
const add = (paths: string | string[], options: Partial<AddOptions> = {}) =>
  addPaths([paths].flat(), { collection: "c", ...options });
const statuses = (results: AddResult[]) => Object.fromEntries(results.map(({ origin, status }) => [origin, status]));

async function found(query: string): Promise<string[]> {
  const hits = await searchLibrary({
    collectionIds: [(await ensureCollection("c")).id],
    query,
    topK: 5,
    mode: "lexical",
  });
  return hits.map(({ passage }) => passage.text);
}

test("a scan, an empty file and a good file: two refusals with the cause, and the third is added", async () => {
  const results = await add([
    file("scan.pdf", pdfOf([[]])),
    file("empty.txt", ""),
    join(dataFolder(), "missing.md"),
    file("good.md", "Refunds take a week."),
  ]);
  expect(results).toMatchObject([
    { origin: "scan.pdf", status: "refused", message: expect.stringMatching(/scan/) },
    { origin: "empty.txt", status: "refused", message: expect.stringMatching(/empty/) },
    { status: "refused", message: "There is no such file or folder." },
    { origin: "good.md", status: "added" },
  ]);
  expect(await found("refunds")).toEqual(["Refunds take a week."]);
});

test("a folder's origins are paths below it; clutter, pictures and pages without text are no failure", async () => {
  const path = folder("docs", {
    "a/index.md": "Text.",
    "_index.md": "---\ntitle: A\n---",
    "logo.png": "x",
    ".git/a.md": "x",
    "~$a.docx": "x",
    "old.zip": zipOf({ "b.md": "Old." }),
  });
  symlinkSync(file("outside.md", "Private."), join(path, "link.md"));
  expect(statuses(await add(path))).toEqual({
    "a/index.md": "added",
    "_index.md": "skipped",
    "logo.png": "skipped",
    "old.zip/b.md": "added",
    "link.md": "refused",
  });
});

test("new content is a new version, the old one stays whole, and search sees only the new", async () => {
  const [first] = await add(file("a.md", "Kept for thirty days.\n"));
  expect(await add(file("a.md", "\ufeffKept for thirty days.\r\n\r\n"))).toMatchObject([
    { status: "unchanged", documentId: first?.documentId },
  ]);
  const [second] = await add(file("a.md", "Kept for ninety days."));
  expect(await loadDocument(second?.documentId ?? "")).toMatchObject({ version: 2, current: true });
  expect(await passagesOfDocument(first?.documentId ?? "")).toMatchObject([
    { text: "Kept for thirty days.", document: { version: 1 } },
  ]);
  expect(await found("kept")).toEqual(["Kept for ninety days."]);
});

test("one index.md does not replace another unasked", async () => {
  const docs = folder("docs", { "refund/index.md": "Refund rules.", "cancellation/index.md": "Cancellation rules." });
  await add(join(docs, "refund/index.md"));
  expect(statuses(await add(join(docs, "cancellation/index.md")))).toEqual({ "index.md": "conflict" });
  expect(await found("rules")).toEqual(["Refund rules."]);
  expect(statuses(await add(join(docs, "cancellation/index.md"), { replace: true }))).toEqual({
    "index.md": "changed",
  });
});

test("pruning retires what this folder lost, but not what is unreadable for now or came from elsewhere", async () => {
  const docs = folder("docs", { "a.md": "Apples.", "b.md": "Beans.", "c.pdf": pdfOf([[[72, 72, "Corn."]]]) });
  await add([docs, folder("other", { "d.md": "Dates." })]);
  rmSync(join(docs, "b.md"));
  writeFiles(docs, { "c.pdf": "%PDF-broken" });
  expect(statuses(await add(docs, { prune: true }))).toEqual({
    "a.md": "unchanged",
    "b.md": "gone",
    "c.pdf": "refused",
  });
  expect((await found("apples beans corn dates")).sort()).toEqual(["Apples.", "Corn.", "Dates."]);
  await add(writeFiles(docs, { "b.md": "Beans." }));
  expect(await versionsOf((await ensureCollection("c")).id, "b.md")).toMatchObject([
    { version: 2, current: true },
    { current: false },
  ]);
});

test("with replace, a newer copy of a folder takes the old one's place", async () => {
  await add(folder("2020", { "a.md": "Old.", "same.md": "Same.", "b.md": "Dropped." }));
  const newer = folder("2023", { "a.md": "New.", "same.md": "Same." });
  expect(statuses(await add(newer, { replace: true, prune: true }))).toEqual({
    "a.md": "changed",
    "same.md": "unchanged",
    "b.md": "gone",
  });
  expect(statuses(await add(writeFiles(newer, { "same.md": "Other." })))).toMatchObject({ "same.md": "changed" });
});

test("a zip is read like a folder, and a zip in it is not opened", async () => {
  const zip = file(
    "docs.zip",
    zipOf({ "hé/a.md": "Text.", "../b.md": "More.", "__MACOSX/._a.md": "x", "inner.zip": zipOf({ "c.md": "x" }) }),
  );
  expect(statuses(await add(zip))).toEqual({ "hé/a.md": "added", "b.md": "added", "inner.zip": "refused" });
});

test("a zip that is broken, too large or larger than it says is refused", async () => {
  const claiming = (size: number) => {
    const zip = Buffer.from(zipOf({ "a.txt": "word ".repeat(5000) }));
    zip.writeUInt32LE(size, zip.indexOf("PK\x01\x02") + 24);
    return zip;
  };
  const results = await add([
    file("a.zip", "PK no"),
    file("b.zip", claiming(LIBRARY_LIMITS.unpackedBytes + 1)),
    file("c.zip", claiming(10)),
  ]);
  expect(results.map(({ status, message }) => `${status}: ${message}`)).toEqual([
    expect.stringMatching(/^refused: The zip is damaged/),
    expect.stringMatching(/^refused: .*1,024 MB when unpacked/),
    expect.stringMatching(/^refused: It is damaged in the zip/),
  ]);
});

test("row 480 of a CSV with a mark, semicolons and a quoted line break is found, with its column names", async () => {
  const rows = Array.from(
    { length: 500 },
    (_, index) => `rack${index + 1};"Aisle ${index % 7}\r\nupper shelf";${index}`,
  );
  await add(file("racks.csv", `\ufeffRack;Place;Watts\r\n${rows.join("\r\n")}`));
  expect((await found("rack480"))[0]?.split("\n")).toContain("Rack: rack480 | Place: Aisle 3 upper shelf | Watts: 479");
});

test("Japanese text is stored with its language, and found by its words", async () => {
  const text = "解約後30日間はデータを保持します。";
  const [added] = await add(file("ja.txt", text));
  expect(await loadDocument(added?.documentId ?? "")).toMatchObject({ language: "ja" });
  expect([await found("解約"), await found("保持")]).toEqual([[text], [text]]);
});

test("a corpus row whose url is an id has a name and no address, even under a base address; lost rows are pruned", async () => {
  const [row, page] = await add([
    file("corpus.csv", "content,url,title\nOne.,doc-1,First\nTwo.,doc-2,Second"),
    file("a.md", "See [b](b.md)."),
  ]).then((all) => [all[0], all[2]]);
  await updateCollection((await ensureCollection("c")).id, { name: "c", baseUrl: "https://example.com/docs/" });
  expect(await loadDocument(row?.documentId ?? "")).toMatchObject({ origin: "doc-1", title: "First", url: null });
  expect(await passagesOfDocument(page?.documentId ?? "")).toMatchObject([
    { spans: [{ href: "https://example.com/docs/b" }], document: { url: "https://example.com/docs/a" } },
  ]);
  expect(statuses(await add(file("corpus.csv", "content,url,title\nOne.,doc-1,First"), { prune: true }))).toEqual({
    "doc-1": "unchanged",
    "doc-2": "gone",
  });
});

test("a URL is its own origin, and a private one is fetched only once its host is allowed", async () => {
  let days = 30;
  const site = await startLoopback((_, response) =>
    response.writeHead(200, { "content-type": "text/html" }).end(`<p>Kept for <a href="terms">${days} days</a>.`),
  );
  onTestFinished(site.close);
  const url = `${site.url}/help/backups`;
  expect([statuses(await add(url)), site.requests.length]).toEqual([{ [url]: "refused" }, 0]);
  await saveWebSettings({ privateHosts: [site.host] });
  const [added] = await add(url);
  expect(await passagesOfDocument(added?.documentId ?? "")).toMatchObject([
    { spans: [{ href: `${site.url}/help/terms` }], document: { origin: url, url } },
  ]);
  days = 90;
  expect(statuses(await add(url))).toEqual({ [url]: "changed" });
});

test("a lone file names what it pulled in, and one of a browser's folder names what it could not", async () => {
  const page = 'Fees:\n\n--8<-- "parts/fees.md"\n';
  folder("lone", { "parts/fees.md": "Ten euros." });
  expect(await add(file("a.md", page))).toMatchObject([
    { status: "added", message: "It includes these files from its folder: parts/fees.md." },
  ]);
  const upload = { origin: "b.md", folder: "docs", bytes: Buffer.from(page) };
  const [results] = await Array.fromAsync(addUpload(upload, { collectionId: (await ensureCollection("c")).id }));
  expect(results).toMatchObject([{ status: "added", message: expect.stringMatching(/left out.*parts\/fees\.md/) }]);
});
