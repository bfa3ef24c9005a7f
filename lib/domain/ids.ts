// No look-alikes, and no upper case, so that an id survives being read aloud or used as a file name.
const ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz";

export const ID_LENGTH = 12;

export function newId(length = ID_LENGTH): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(length)), (byte) => ALPHABET[byte % 32]).join("");
}

/** A stable id for a text (64-bit FNV-1a). Stored verdicts and decisions are keyed by it, so it can never change. */
export function contentId(text: string): string {
  let hash = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(text)) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return hash.toString(36);
}
