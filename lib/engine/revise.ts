import { isDeepStrictEqual } from "node:util";
import { loadArticle } from "#db/articles/articles";
import { type NewRevision, saveRevision } from "#db/articles/revisions";
import { readEvents } from "#db/runs/events";
import { loadRun } from "#db/runs/runs";
import type { RevisionContent } from "#lib/domain/article/article";
import { claimsOf, withSubsections } from "#lib/domain/article/body";
import { contentOf, editSchema } from "#lib/domain/editing/draft";
import { Problem, parseInput } from "#lib/domain/problem";
import { proseMarkdown } from "#lib/domain/prose/prose-markdown";
import { viewOf } from "#lib/domain/run/run-view";
import { queueTask } from "./queue";

async function saveAndCheck(revision: NewRevision): Promise<number> {
  const number = await saveRevision(revision);
  await queueTask(revision.articleId, { kind: "check" }, { author: revision.author });
  return number;
}

const contentOnly = ({ title, sections, heldBack }: RevisionContent) => ({ title, sections, heldBack });
const same = (a: RevisionContent, b: RevisionContent) => isDeepStrictEqual(contentOnly(a), contentOnly(b));

/** Gives the number of the revision that holds the edit. An edit that changes nothing makes none. */
export async function saveEdit(articleId: string, input: unknown, author: string): Promise<number> {
  const edit = parseInput(editSchema, input);
  const base = await loadArticle(articleId, edit.after);
  const content = contentOf(edit, base.sections);
  if (same(content, base)) return base.number;
  // A save whose answer was lost on the way is sent again, and must not clash with itself.
  if (base.latestRevision > base.number) {
    const next = await loadArticle(articleId, base.number + 1);
    if (same(content, next)) return next.number;
  }
  const renamed = same({ ...content, title: base.title }, base);
  const note = edit.note || (renamed ? `Renamed from “${base.title}”` : "Edited");
  return saveAndCheck({ articleId, after: base.number, content, author, note });
}

/** Saves an earlier revision's content as the newest. `after` is the latest revision that the person has seen. */
export async function restoreRevision(
  articleId: string,
  { number, after }: { number: number; after: number },
  author: string,
): Promise<number> {
  const content = contentOnly(await loadArticle(articleId, number));
  return saveAndCheck({ articleId, after, content, author, note: `Restored revision ${number}` });
}

/** Puts a rewrite's result in its section's place, wherever that now is, provided that the section is unchanged. */
export async function keepRewrite(runId: string, author: string): Promise<number> {
  const { articleId, task } = await loadRun(runId);
  const proposal = task.kind === "rewrite" && viewOf(await readEvents(runId)).written[task.index];
  if (!proposal || claimsOf(proposal.sections).length === 0)
    throw new Problem("conflict", "This rewrite has no text to keep.");
  const old = withSubsections((await loadArticle(articleId, task.revision)).sections, task.index);
  const heading = old[0]?.heading;
  const { title, sections, heldBack, number } = await loadArticle(articleId);
  const isOld = (index: number) =>
    sections[index]?.heading === heading && proseMarkdown(withSubsections(sections, index)) === proseMarkdown(old);
  const index = [task.index, ...sections.keys()].find(isOld);
  if (index === undefined) {
    throw new Problem("conflict", `“${heading}” has changed since this rewrite began. Discard it and rewrite again.`);
  }
  const content = {
    title,
    sections: sections.toSpliced(index, old.length, ...proposal.sections),
    heldBack: [...heldBack, ...proposal.heldBack.filter(({ text }) => !heldBack.some((held) => held.text === text))],
  };
  const note = `Rewrote “${heading}”${task.instruction && `: ${task.instruction}`}`;
  return saveAndCheck({ articleId, after: number, content, author, note });
}
