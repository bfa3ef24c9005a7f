import { hash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { packageFolder } from "#db/folders";
import { ARITHMETIC } from "../local/arithmetic";
import { PINNED_MODELS } from "../local/pinned";
import { languageFile } from "../ocr/languages";

/** A kind of job. Its queue's name holds all that a result depends on, so a node of another version never sees it. */
export type JobKind = { label: string; queue: string };

/** Raised when a job's input or reply changes its form. */
const PROTOCOL = 1;

const kinds = new Map<string, JobKind>();

function kindOf(label: string, packages: string[], version: () => unknown): JobKind {
  const known = kinds.get(label);
  if (known) return known;
  const manifest = JSON.parse(readFileSync(join(/* turbopackIgnore: true */ packageFolder(), "package.json"), "utf8"));
  const versions = packages.map((name) => manifest.dependencies[name] ?? manifest.optionalDependencies[name]);
  const digest = hash("sha256", JSON.stringify([PROTOCOL, versions, version()])).slice(0, 12);
  const kind = { label, queue: `${label.replace(/[^\w.-]+/g, "-")}-${digest}` };
  kinds.set(label, kind);
  return kind;
}

export function modelKind(repository: string): JobKind {
  return kindOf(repository, ["onnxruntime-node", "@huggingface/tokenizers"], () => [
    ARITHMETIC,
    PINNED_MODELS[repository],
  ]);
}

export function ocrKind(languages: string[]): JobKind {
  return kindOf(`Text recognition in ${languages.join("+")}`, ["tesseract.js", "@tesseract.js-data/eng"], () =>
    languages.map(languageFile).map((file) => existsSync(file) && hash("sha256", readFileSync(file))),
  );
}
