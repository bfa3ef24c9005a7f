import { existsSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { foldersUpFrom, pathFrom } from "#lib/library/paths";
import type { Generator, Site } from "./site";

const MARKS: Record<Generator, string[]> = {
  markdown: [".git"],
  mkdocs: ["mkdocs.yml", "mkdocs.yaml"],
  docusaurus: ["js", "ts", "mjs", "cjs", "mts", "json"].map((ending) => `docusaurus.config.${ending}`),
};

function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}

/** The settings are searched, not parsed, since they may hold Python's own YAML tags. */
function mkdocsSettings(path: string): { folder: string; extensions?: Set<string> } {
  const text = readFileSync(path, "utf8").replace(/(?:^|\s)#.*/g, "");
  const folder = resolve(dirname(path), /^docs_dir:[ \t]*["']?([^"'\r\n]+)/m.exec(text)?.[1]?.trim() ?? "docs");
  return { folder, extensions: /^INHERIT:/m.test(text) ? undefined : new Set(text.match(/[\w.]+/g)) };
}

/** The site that a file lies in, found by its settings above it. */
export function siteOnDisk(file: string, generator: Generator): Site {
  const above = foldersUpFrom(dirname(resolve(file)));
  const mark = above.flatMap((folder) => MARKS[generator].map((name) => join(folder, name))).find(existsSync);
  const top = mark && dirname(mark);
  const mkdocs = mark && generator === "mkdocs" ? mkdocsSettings(mark) : undefined;
  const root =
    above.find((folder) => {
      if (mkdocs) return folder === mkdocs.folder;
      if (top) return (generator === "docusaurus" ? dirname(folder) : folder) === top;
      return basename(folder) === "docs";
    }) ?? dirname(resolve(file));
  return {
    generator,
    page: pathFrom(root, file),
    has: (path) => isFile(join(root, path)),
    serves: (address) => generator === "docusaurus" && Boolean(top) && isFile(join(top ?? "", "static", address)),
    keepsUnknown: generator === "markdown",
    extensions: mkdocs?.extensions,
  };
}
