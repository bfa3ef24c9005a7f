import { isUtf8 } from "node:buffer";
import { Problem } from "#lib/domain/problem";

async function encodingOf(bytes: Uint8Array, declared?: string): Promise<string> {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  if (isUtf8(bytes)) return "utf-8";
  if (declared) return declared;
  const { detect } = await import("chardet");
  return detect(bytes.subarray(0, 200_000)) ?? "windows-1252";
}

/** Text in any common encoding, with "\n" line ends. `declared` is what a server or the file itself says. */
export async function decode(bytes: Uint8Array, declared?: string): Promise<string> {
  const text = new TextDecoder(await encodingOf(bytes, declared)).decode(bytes);
  if (text.includes("\0")) throw new Problem("unreadable", "It is not a text file, whatever its name says.");
  return text.replace(/\r\n?/g, "\n");
}
