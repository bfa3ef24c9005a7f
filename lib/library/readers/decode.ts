import { isUtf8 } from "node:buffer";
import { analyse } from "chardet";
import { Problem } from "#lib/domain/problem";
import type { SourceFile } from "../block";

const SAMPLE_BYTES = 200_000;

function decoderFor(encoding = ""): TextDecoder | undefined {
  try {
    return new TextDecoder(encoding);
  } catch {
    return undefined;
  }
}

/** chardet's guess, but for the cases that it is known to get wrong. */
function decoderOf(bytes: Buffer, contentType: string): TextDecoder {
  const sample = bytes.toString("latin1", 0, SAMPLE_BYTES);
  // It knows UTF-16 only by a byte order mark.
  if (/^\xff\xfe|^(?:[^\0]\0){2}/.test(sample)) return new TextDecoder("utf-16le");
  if (/^\xfe\xff|^(?:\0[^\0]){2}/.test(sample)) return new TextDecoder("utf-16be");
  // It gives up on UTF-8 for one stray byte. In other encodings, most accents are no valid UTF-8.
  const count = (signs: RegExp) => bytes.toString().match(signs)?.length ?? 0;
  if (isUtf8(bytes) || count(/[\x80-\ufffc]/g) > 3 * (count(/\ufffd/g) - 1)) return new TextDecoder();
  // It reads no declaration, and a few accents are too little to guess from: such files come from Western Windows.
  const declared = /charset=["']?(?!utf)([\w-]+)/i.exec(
    `${contentType} ${/<meta[^>]+charset[^>]+/i.exec(sample.slice(0, 2000))}`,
  );
  const guess = analyse(bytes.subarray(0, SAMPLE_BYTES)).find(({ name }) => decoderFor(name));
  const isSure = guess && (guess.confidence > 30 || (sample.match(/[\x80-\xff]{3}/g)?.length ?? 0) > 1);
  return decoderFor(declared?.[1]) ?? new TextDecoder(isSure ? guess.name : "windows-1252");
}

/** Text in any common encoding, with "\n" line ends. */
export function decode({ bytes, contentType = "" }: Pick<SourceFile, "bytes" | "contentType">): string {
  const text = decoderOf(Buffer.from(bytes), contentType).decode(bytes).replace(/\0+$/, "");
  if (text.includes("\0")) throw new Problem("unreadable", "It is not a text file, whatever its name says.");
  return text.replace(/\r*\n|\r/g, "\n");
}
