import { holdingsOf } from "#db/library/document-versions";
import { isDocumentName, isZip } from "#lib/domain/library/formats";
import { type Collection, megabytes } from "#lib/domain/library/library";
import { Problem } from "#lib/domain/problem";
import { citationsFileOf, isCitationsFile } from "#lib/domain/verification/citations-name";
import { JOB_LIMITS } from "#lib/domain/verification/job";
import { zipEntries } from "#lib/library/zip-entries";

type File = { name: string; bytes: Uint8Array };

export function checkPageCount(count: number): void {
  if (count === 0)
    throw new Problem("invalid", "There is no page to verify. Paste one, upload some, or choose library documents.");
  if (count > JOB_LIMITS.pages)
    throw new Problem("too-large", `One job verifies up to ${JOB_LIMITS.pages.toLocaleString("en")} pages. Split it.`);
}

/** Each zip gives way to the documents in it, and each citations file goes with its page. */
export async function unpacked(given: File[]): Promise<(File & { citations?: Uint8Array })[]> {
  const files = new Map<string, File>();
  let pages = 0;
  let room = JOB_LIMITS.bytes;
  for (const file of given) {
    const entries = isZip(file.name)
      ? (await zipEntries(file.bytes, isCitationsFile)).filter(({ origin }) => isDocumentName(origin) && !isZip(origin))
      : [{ origin: file.name.normalize("NFC"), load: async () => file.bytes }];
    pages += entries.filter(({ origin }) => !isCitationsFile(origin)).length;
    if (pages) checkPageCount(pages);
    for (const { origin: name, load } of entries) {
      if (files.has(name)) throw new Problem("invalid", `Two pages are named “${name}”. Give each its own name.`);
      const bytes = await load();
      room -= bytes.length;
      if (room < 0) throw new Problem("too-large", `One job takes up to ${megabytes(JOB_LIMITS.bytes)}. Split it.`);
      files.set(name, { name, bytes });
    }
  }
  return [...files.values()]
    .filter(({ name }) => !isCitationsFile(name))
    .map((file) => ({ ...file, citations: files.get(citationsFileOf(file.name))?.bytes }));
}

/** The origins of some of a collection's documents, or of all. */
export async function chosenOrigins(collection: Collection, chosen: string[] | "all"): Promise<string[]> {
  const held = new Set((await holdingsOf(collection.id)).map(({ origin }) => origin));
  if (chosen === "all") return [...held].sort();
  const missing = chosen.find((origin) => !held.has(origin));
  if (missing === undefined) return [...new Set(chosen)];
  throw new Problem("not-found", `The collection “${collection.name}” has no document “${missing}”.`);
}

export async function refuseEmpty({ id, name }: Collection): Promise<void> {
  if (!(await holdingsOf(id)).length)
    throw new Problem("not-found", `The collection “${name}” is empty, so nothing can be verified. Add sources first.`);
}
