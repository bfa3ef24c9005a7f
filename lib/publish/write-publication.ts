import { existsSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { isMap, parseDocument } from "yaml";
import { isProblem, messageOf, Problem } from "#lib/domain/problem";
import { citationsFileOf } from "#lib/domain/verification/citations-name";
import { loadFile } from "#lib/library/entries";
import { decode } from "#lib/library/readers/decode";
import { type CitationsFile, citationsText, parseCitations } from "#lib/verify/citations/citations-file";
import { hashOf, type Publication, pageFile } from "./publication";

async function textAt(path: string): Promise<string | undefined> {
  if (!existsSync(path)) return undefined;
  const bytes = await loadFile(path).catch((error) => {
    throw new Problem("unreadable", `${path}: ${messageOf(error)}`);
  });
  return decode({ bytes });
}

/** Front matter that is no YAML counts as text, and so as an edit. */
function partsOf(page: string): { fields: string; title?: unknown; text: string } {
  const [whole = "", fields = ""] = /^---[ \t]*\n([\s\S]*?\n)---[ \t]*(?:\n|$)/.exec(page) ?? [];
  const front = parseDocument(fields);
  if (front.errors.length || !isMap(front.contents)) return { fields: "", text: page };
  return { fields, title: front.get("title"), text: page.slice(whole.length) };
}

/** Why the text that stands in a file is not ours to replace. */
function objectionTo(text: string, former: CitationsFile | undefined, { citations }: Publication): string | undefined {
  if (!text.trim() || hashOf(text) === citations.published.text) return undefined;
  if (!former) return "exists, and no citations file says that it was published";
  if (former.article !== citations.article) return `holds another article, ${former.article}`;
  return hashOf(text) === former.published.text ? undefined : "has been edited since it was published";
}

/** Writes the page and its citations. The file's own front matter stays, and edited text goes only by `force`. */
export async function writePublication(path: string, publication: Publication, force = false): Promise<void> {
  const beside = citationsFileOf(path);
  const [page = "", citations] = [await textAt(path), await textAt(beside)];
  let former: CitationsFile | undefined;
  try {
    former = citations === undefined ? undefined : parseCitations(citations, beside);
  } catch (error) {
    if (!force || !isProblem(error)) throw error;
  }
  const { fields, title, text } = partsOf(page);
  const objection = force ? undefined : objectionTo(text, former, publication);
  if (objection)
    throw new Problem(
      "conflict",
      `${path} ${objection}, so nothing was written. Publish to another file to compare, or pass --force to replace it.`,
    );
  const isRetitled = !force && former && typeof title === "string" && hashOf(title) !== former.published.title;
  try {
    await mkdir(dirname(path), { recursive: true });
    // The page first: if this breaks off between the two, the same command mends it.
    await writeFile(path, pageFile(isRetitled ? { ...publication, title } : publication, fields));
    await writeFile(beside, citationsText(publication.citations));
  } catch (error) {
    throw new Problem("unavailable", `Could not write ${path}: ${messageOf(error)}`);
  }
}
