import { posix } from "node:path";
import { wordingKey } from "#lib/domain/review/stale";
import { locator } from "./locate";

/** A file that a page pulls in. `path` starts from the folder that was named. */
export type IncludedFile = { path: string; bytes: Uint8Array; text: string };

/** Where an included sentence is written. */
export type IncludedFrom = { path: string; line?: number };

/** Roughly what asks for a file, in any of the formats. */
const DIRECTIVE = /-8<-|include|readfile|\{!|\$ref|<[A-Z]\w*[^<>]*\/>/g;

/**
 * Makes a function that finds, for a sentence that is not in the page's own text, the file that has it, and the offset
 * at which the page asks for that. Sentences are asked for in reading order, each with the offset of the one before.
 */
export function includeTracer(
  source: string,
  files: IncludedFile[],
): (text: string, after: number) => { at: number; from?: IncludedFrom } {
  const read = files.map((file) => ({ ...file, key: wordingKey(file.text), locate: locator(file.text) }));

  function fileOf(text: string): IncludedFrom | undefined {
    const key = wordingKey(text);
    const holding = read.filter((file) => file.key.includes(key));
    for (const { path, text: whole, locate } of holding.length ? holding : read) {
      const at = locate(text);
      if (at !== null) return { path, line: whole.slice(0, at).split("\n").length };
    }
    return holding[0] && { path: holding[0].path };
  }

  /** A file that only another included file names is asked for where that one is. */
  function mentionOf(path: string, after: number, seen: string[]): number | undefined {
    const name = posix.basename(path);
    const escaped = name.replace(/[^\p{L}\d]/gu, (sign) => `\\u{${sign.codePointAt(0)?.toString(16)}}`);
    const at = source.slice(after).search(new RegExp(`(?<![\\w-]|\\]\\([^\\s)]*)${escaped}`, "u"));
    if (at >= 0) return after + at;
    const parent = read.find((file) => !seen.includes(file.path) && file.text.includes(name));
    return parent && mentionOf(parent.path, after, [...seen, parent.path]);
  }

  return (text, after) => {
    const from = fileOf(text);
    // From the start of its line, since the sentence before may have come from the same file.
    const start = source.lastIndexOf("\n", after) + 1;
    const mention = from && mentionOf(from.path, start, [from.path]);
    return { at: Math.max(after, mention ?? start + source.slice(start).search(DIRECTIVE)), from };
  };
}
