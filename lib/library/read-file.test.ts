import { expect, test } from "vitest";
import { sourceFile, zipOf } from "#e2e/fakes/files";
import { LIBRARY_LIMITS } from "#lib/domain/library/library";
import { readDocuments, readPlainText } from "./read-file";

const long = sourceFile("long.md", "A sentence with *some* markup.\n\n".repeat(200_000));
const short = sourceFile("a.md", "# Title\n\n- **One**\n- [Two](b.md)");

test("a file that takes too long is given up, and the next is read", async () => {
  await expect(readDocuments(long, { seconds: 0.05 })).rejects.toThrow(/took more than 0.05 seconds/);
  expect((await readPlainText(short)).text).toBe("Title\n\n- One\n- Two");
});

test("reading can be cancelled", async () => {
  await expect(readDocuments(long, { signal: AbortSignal.timeout(50) })).rejects.toMatchObject({
    name: "TimeoutError",
  });
});

test("a file past the size limit is refused without being read", async () => {
  const huge = sourceFile("a.txt", new Uint8Array(LIBRARY_LIMITS.fileBytes + 1));
  await expect(readDocuments(huge)).rejects.toThrow(/201 MB, and the limit is 200 MB/);
});

test("a reader's own failure is a refusal", async () => {
  await expect(readDocuments(sourceFile("hollow.docx", zipOf({ "a.xml": "<a/>" })))).rejects.toMatchObject({
    code: "unreadable",
  });
});
