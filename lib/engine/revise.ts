import { isDeepStrictEqual } from "node:util";
import { loadArticle } from "#db/articles/articles";
import { type NewRevision, saveRevision } from "#db/articles/revisions";
import { readEvents } from "#db/runs/events";
import { loadRun, runsOfArticle } from "#db/runs/runs";
import type { RevisionContent } from "#lib/domain/article/article";
import { claimsOf, type Section, withSubsections, withUniqueIds } from "#lib/domain/article/body";
import { contentOf, editSchema } from "#lib/domain/editing/draft";
import { ownLeftOut, sentencesIn, withOwn } from "#lib/domain/editing/own-sentences";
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
  const edit = parseInput(editSchema, input, { title: "Title", markdown: "Text", note: "Note for the history" });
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

/** The sentences of these sections that no run wrote: not the first draft, a rewrite or an update. */
export async function ownSentenceIds(articleId: string, sections: Section[]): Promise<string[]> {
  const writing = (await runsOfArticle(articleId)).filter(({ task }) => task.kind !== "check");
  const events = (await Promise.all(writing.map(({ id }) => readEvents(id)))).flat();
  const bare = (id: string) => id.replace(/-\d+$/, "");
  const idsOf = (parts: Section[]) => sentencesIn(parts).map(({ id }) => bare(id));
  const drafted = new Set<string>();
  for (const event of events) {
    if (event.type === "section.written") for (const id of idsOf(event.sections)) drafted.add(id);
    if (event.type !== "article.published") continue;
    // An update saves the whole article, with what people had written before it.
    const before = new Set(event.after ? idsOf((await loadArticle(articleId, event.after)).sections) : []);
    for (const id of idsOf(event.content.sections)) if (!before.has(id)) drafted.add(id);
  }
  return sentencesIn(sections).flatMap(({ id }) => (drafted.has(bare(id)) ? [] : id));
}

/**
 * Puts a rewrite's result in its section's place, wherever that now is, provided that the section is unchanged.
 * What a person wrote there stays, unless `withoutOwn` is set.
 */
export async function keepRewrite(runId: string, author: string, withoutOwn = false): Promise<number> {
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
  const own = withoutOwn ? [] : ownLeftOut(old, proposal.sections, await ownSentenceIds(articleId, old));
  const content = {
    title,
    sections: withUniqueIds(sections.toSpliced(index, old.length, ...withOwn(proposal.sections, own))),
    heldBack: [...heldBack, ...proposal.heldBack.filter(({ text }) => !heldBack.some((held) => held.text === text))],
  };
  const note = `Rewrote “${heading}”${task.instruction && `: ${task.instruction}`}`;
  return saveAndCheck({ articleId, after: number, content, author, note });
}
