import { posix } from "node:path";
import { refuseHidden } from "#lib/domain/library/formats";
import { LIBRARY_LIMITS } from "#lib/domain/library/library";
import { isProblem, Problem } from "#lib/domain/problem";
import type { SourceFile } from "../block";
import { decode } from "./decode";
import type { Warnings } from "./warnings";

/** Text, with the path of its file and of each file that included it, the document's own first. */
export type Included = { text: string; chain: string[] };

export const folderOf = (chain: string[]): string => posix.dirname(chain.at(-1) ?? "");

/** A file's folder and each one above it up to the root, since any of them may be where its site begins. */
export function foldersAbove(chain: string[]): string[] {
  const names = folderOf(chain)
    .split("/")
    .filter((name) => name !== ".");
  return [...names.map((_, up) => names.slice(0, names.length - up).join("/")), "."];
}

/** Loads what a document includes, from inside its source's root only, and warns of what it cannot. */
export class Includes {
  private count = 0;
  private characters = 0;
  private readonly file: SourceFile;
  readonly warnings: Warnings;

  constructor(file: SourceFile, warnings: Warnings) {
    this.file = file;
    this.warnings = warnings;
  }

  /** The first of `folders` that holds `target`. */
  async load(target: string, chain: string[], folders: string[]): Promise<Included | undefined> {
    const refuse = (cause: string) => void this.warnings.add(`Includes were left out, since ${cause}`, target);
    if (/^[a-z][\w+.-]*:[/\\]/i.test(target)) return refuse("they lie outside the source");
    if (!this.file.include) return refuse("the file came without its folder");
    const paths = folders.map((folder) => posix.join(folder, target.replaceAll("\\", "/")).normalize("NFC"));
    const inside = [...new Set(paths)].filter((path) => !/^(?:\.\.(?:\/|$)|\/)/.test(path));
    const others = inside.filter((path) => !chain.includes(path));
    for (const path of others) {
      const text = await this.textOf(path).catch((error) => (isProblem(error) ? error : Promise.reject(error)));
      if (text === undefined) continue;
      if (typeof text !== "string")
        return void this.warnings.add(`The include ${target} was left out. ${text.message.replace(/\.$/, "")}`);
      this.charge(text);
      return { text, chain: [...chain, path] };
    }
    if (inside.length === 0) return refuse("they lie outside the source");
    return refuse(others.length < inside.length ? "they include themselves" : "they were not found in the source");
  }

  /** The lines between two marks, without the marks. Nothing, with a warning, if one of them is missing. */
  between({ text, chain }: Included, start: string | undefined, end: string | undefined): string {
    const from = start ? text.indexOf(start) : 0;
    const to = end ? text.indexOf(end, from + (start?.length ?? 0)) : text.length;
    if (from >= 0 && to >= 0) return text.slice(from + (start?.length ?? 0), to);
    this.missingPart(chain, from < 0 ? start : end);
    return "";
  }

  missingPart(chain: string[], part: string | undefined): void {
    this.warnings.add("Parts of includes were not found", `“${part}” in ${chain.at(-1)}`);
  }

  private async textOf(path: string): Promise<string | undefined> {
    const bytes = await this.file.include?.(path);
    if (bytes) refuseHidden(path);
    return bytes && decode({ bytes });
  }

  private charge(text: string): void {
    this.characters += text.length;
    const { includes, characters } = LIBRARY_LIMITS;
    if (++this.count <= includes && this.characters <= characters) return;
    const limit =
      this.count > includes
        ? `${includes.toLocaleString("en")} files`
        : `${characters.toLocaleString("en")} characters`;
    throw new Problem("too-large", `It includes more than ${limit}. Split it into smaller pages.`);
  }
}

/** The lines that ranges such as "1-3", "7" and "9-" name, counted from 1. */
export function linesIn(text: string, ranges: string[]): string {
  const bounds = ranges.map((range) => range.trim().split(/-(?!1$)|\.\.|:|-(?=1$)/));
  const isIn = (line: number) =>
    bounds.some(([from, to = from]) => line >= (Number(from) || 1) && line <= (Number(to) > 0 ? Number(to) : Infinity));
  return text
    .split("\n")
    .filter((_, at) => isIn(at + 1))
    .join("\n");
}

export function dedent(text: string): string {
  const indent = (text.match(/^ *(?=\S)/gm) ?? []).reduce((least, { length }) => Math.min(least, length), Infinity);
  return indent > 0 && indent < Infinity ? text.replace(new RegExp(`^ {1,${indent}}`, "gm"), "") : text;
}
