import { isUtf8 } from "node:buffer";
import { Problem } from "#lib/domain/problem";
import type { SourceFile } from "../block";

const SAMPLE_BYTES = 200_000;

function isKnown(encoding: string | undefined): encoding is string {
  try {
    return Boolean(encoding && new TextDecoder(encoding));
  } catch {
    return false;
  }
}

async function encodingOf({ bytes, contentType = "" }: SourceFile): Promise<string> {
  const opening = Buffer.from(bytes.subarray(0, 2000)).toString("latin1");
  // With a byte order mark, or without one and in a Latin script.
  if (/^\xff\xfe|^(?:[^\0]\0){2}/.test(opening)) return "utf-16le";
  if (/^\xfe\xff|^(?:\0[^\0]){2}/.test(opening)) return "utf-16be";
  if (opening.startsWith("\xef\xbb\xbf") || isUtf8(bytes)) return "utf-8";
  const declared = /charset=["']?([\w-]+)/i.exec(`${contentType} ${/<meta[^>]+charset[^>]+/i.exec(opening)}`)?.[1];
  if (isKnown(declared) && !/^utf/i.test(declared)) return declared;
  const { analyse } = await import("chardet");
  const guess = analyse(bytes.subarray(0, SAMPLE_BYTES)).find(({ name }) => isKnown(name));
  // A few accents are too little to guess from, and such files nearly always come from Western Windows.
  const accents = Buffer.from(bytes.subarray(0, SAMPLE_BYTES)).toString("latin1");
  const runs = accents.match(/[\x80-\xff]{3}/g)?.length ?? 0;
  return guess && (guess.confidence > 30 || runs > 1) ? guess.name : "windows-1252";
}

/** Text in any common encoding, with "\n" line ends. */
export async function decode(file: SourceFile): Promise<string> {
  const text = new TextDecoder(await encodingOf(file)).decode(file.bytes).replace(/\0+$/, "");
  if (text.includes("\0")) throw new Problem("unreadable", "It is not a text file, whatever its name says.");
  return text.replace(/\r*\n|\r/g, "\n");
}
