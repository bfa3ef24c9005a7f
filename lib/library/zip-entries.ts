import { isUtf8 } from "node:buffer";
import { buffer } from "node:stream/consumers";
import yauzl from "yauzl";
import { isUnwanted, type Keep } from "#lib/domain/library/formats";
import { LIBRARY_LIMITS, megabytes } from "#lib/domain/library/library";
import { isProblem, Problem } from "#lib/domain/problem";
import type { Entry } from "./entries";
import { checkFileSize } from "./read-file";

const { zipEntries: MOST_ENTRIES, unpackedBytes: MOST_BYTES } = LIBRARY_LIMITS;

function nameOf(entry: yauzl.Entry): string {
  const { generalPurposeBitFlag, fileNameRaw, extraFields } = entry;
  // macOS writes UTF-8 without saying so.
  const name = isUtf8(fileNameRaw)
    ? fileNameRaw.toString()
    : yauzl.getFileNameLowLevel(generalPurposeBitFlag, fileNameRaw, extraFields, false);
  return name
    .replaceAll("\\", "/")
    .replace(/(?<=^|\/)\.{0,2}\//g, "")
    .normalize("NFC");
}

async function unpack(zip: yauzl.ZipFile, entry: yauzl.Entry): Promise<Uint8Array> {
  if (entry.isEncrypted())
    throw new Problem("unreadable", "It is protected by a password. Unpack the zip, and add the folder.");
  checkFileSize(entry.uncompressedSize);
  try {
    // The stream fails as soon as it gives more than the size that the zip stated.
    return await buffer(await zip.openReadStreamPromise(entry));
  } catch {
    throw new Problem(
      "unreadable",
      "It is damaged in the zip, or packed in an unusual way. Unpack the zip, and add the folder.",
    );
  }
}

/** The files of a zip. Nothing is written to disk, and nothing is unpacked before the limits have been checked. */
export async function zipEntries(bytes: Uint8Array, keep?: Keep): Promise<Entry[]> {
  const tooLarge = (what: string) =>
    new Problem("too-large", `The zip holds more than ${what}. Split it into smaller ones.`);
  try {
    const zip = await yauzl.fromBufferPromise(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), {
      decodeStrings: false,
    });
    if (zip.entryCount > MOST_ENTRIES) throw tooLarge(`${MOST_ENTRIES.toLocaleString("en")} files`);
    const entries: Entry[] = [];
    let unpacked = 0;
    for await (const entry of zip.eachEntry()) {
      unpacked += entry.uncompressedSize;
      if (unpacked > MOST_BYTES) throw tooLarge(`${megabytes(MOST_BYTES)} when unpacked`);
      const origin = nameOf(entry);
      if (origin && !origin.endsWith("/") && !isUnwanted(origin, keep))
        entries.push({ origin, load: () => unpack(zip, entry) });
    }
    return entries;
  } catch (error) {
    throw isProblem(error)
      ? error
      : new Problem("unreadable", "The zip is damaged or incomplete. Pack or download it again.");
  }
}
