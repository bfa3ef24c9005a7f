import { posix } from "node:path";
import { unescape as unescapePercent } from "node:querystring";
import { parse } from "yaml";
import { Problem } from "#lib/domain/problem";
import { folderOf, type Includes } from "../includes";

/** A part of a description. Any field may be missing or of the wrong kind. */
export type Fields = Record<string, unknown>;

export const fieldsOf = (value: unknown): Fields => (value && typeof value === "object" ? (value as Fields) : {});
export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
export const stringOf = (value: unknown): string =>
  value === undefined || value === null ? "" : typeof value === "object" ? JSON.stringify(value) : String(value);

export function parseDescription(text: string): Fields {
  try {
    return fieldsOf(JSON.parse(text.replace(/^\s*\/\/.*$/gm, "")));
  } catch {
    // YAML takes JSON too, but many times slower.
  }
  try {
    return fieldsOf(parse(text, { logLevel: "error", uniqueKeys: false, merge: true, maxAliasCount: 10_000 }));
  } catch (error) {
    throw new Problem("unreadable", `It is not valid YAML or JSON (${(error as Error).message.split(/:?\n/)[0]}).`);
  }
}

/** Follows a `$ref`, and gives anything else as it is. */
export type Resolve = (value: unknown) => Fields;

/** Finds what each reference stands for, in the description or in the other files of its source. */
export async function resolverOf(root: Fields, name: string, includes: Includes): Promise<Resolve> {
  const targets = new Map<Fields, unknown>();
  const files = new Map<string, { root: Fields; path: string } | undefined>();
  const seen = new Set<unknown>();
  const pending = [{ value: root as unknown, file: { root, path: name } }];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [fields, { file }] = [fieldsOf(next.value), next];
    if (fields !== next.value || seen.has(fields)) continue;
    seen.add(fields);
    for (const value of Object.values(fields)) pending.push({ value, file });
    if (typeof fields.$ref !== "string") continue;
    const [address = "", pointer = ""] = fields.$ref.split("#");
    const folder = folderOf([file.path]);
    const key = posix.join(folder, address);
    if (address && !files.has(key)) {
      const loaded = await includes.load(address, [], [folder]);
      files.set(key, loaded && { root: key === name ? root : parseDescription(loaded.text), path: key });
    }
    const holder = address ? files.get(key) : file;
    if (!holder) continue;
    const steps = pointer
      .split("/")
      .slice(1)
      .map((step) => unescapePercent(step).replaceAll("~1", "/").replaceAll("~0", "~"));
    const target = steps.reduce<unknown>((parent, step) => fieldsOf(parent)[step], holder.root);
    if (target === undefined) includes.warnings.add("References lead nowhere", fields.$ref);
    targets.set(fields, target);
    pending.push({ value: target, file: holder });
  }
  return (value) => {
    let [fields, beside] = [fieldsOf(value), {}];
    for (let hops = 0; typeof fields.$ref === "string" && hops < 20; hops++) {
      const { $ref: _, ...own } = fields;
      [fields, beside] = [fieldsOf(targets.get(fields)), { ...own, ...beside }];
    }
    return Object.keys(beside).length ? { ...fields, ...beside } : fields;
  };
}
