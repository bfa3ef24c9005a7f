import fc from "fast-check";
import { expect, it } from "vitest";
import { loadArticle } from "#db/articles/articles";
import { runsOfArticle, storeFinishedRun } from "#db/runs/runs";
import { BACKUPS, storeQuotedArticle } from "#e2e/quoted-article";
import { type Article, evidenceOf } from "#lib/domain/article/article";
import { claimsOf } from "#lib/domain/article/body";
import { type Base, baseOf, type Draft } from "#lib/domain/editing/draft";
import { citedMarkdown, paragraphAfter } from "#lib/domain/editing/insert";
import { mergeDrafts, mergedDraft } from "#lib/domain/editing/merge";
import { isProblem } from "#lib/domain/problem";
import { parseProse } from "#lib/domain/prose/parse-prose";
import { plain } from "#lib/domain/text/rich-text";
import { keepRewrite, restoreRevision, saveEdit } from "./revise";

function save(article: Article, changes: Partial<Draft>): Promise<number> {
  return saveEdit(article.id, { ...baseOf(article), ...changes, after: article.number, note: "" }, "Writer");
}
const replacing = (article: Article, old: string, text: string) => ({
  markdown: baseOf(article).markdown.replace(old, text),
});
const ids = ({ sections }: Article) => claimsOf(sections).map(({ sentence }) => sentence.id);

it("saves a change as a new revision, keeps the other sentences' ids, and queues a check", async () => {
  const first = await storeQuotedArticle(BACKUPS);
  expect(await save(first, replacing(first, "Open the dashboard.", "Open your dashboard."))).toBe(2);
  const second = await loadArticle(first.id);
  expect(ids(second).filter((id) => !ids(first).includes(id))).toHaveLength(1);
  expect((await loadArticle(first.id, 1)).sections).toEqual(first.sections);
  expect((await runsOfArticle(first.id)).at(-1)).toMatchObject({ task: { kind: "check" }, status: "queued" });
});

it("makes no revision of a save that changes nothing but spacing, and notes a renaming", async () => {
  const article = await storeQuotedArticle(BACKUPS);
  expect(await save(article, { markdown: `\n${baseOf(article).markdown}\n\n` })).toBe(1);
  await save(article, { title: "Backups" });
  expect(await loadArticle(article.id)).toMatchObject({
    note: `Renamed from “${BACKUPS.title}”`,
    sections: article.sections,
  });
});

it("refuses a second tab's save, but not the same save sent twice", async () => {
  const article = await storeQuotedArticle(BACKUPS);
  await save(article, { title: "First" });
  expect(await save(article, { title: "First" })).toBe(2);
  await expect(save(article, { title: "Second" })).rejects.toMatchObject({ code: "conflict" });
  await expect(restoreRevision(article.id, { number: 1, after: 1 }, "Writer")).rejects.toMatchObject({
    code: "conflict",
  });
});

it.each([
  [{ markdown: "Pasted from another article.[@stranger]" }, "not a fact of this article"],
  [{ markdown: " \n" }, "needs some text"],
  [{ markdown: "a".repeat(200_001) }, "200,000 characters"],
  [{ markdown: "See [the plans](file:///plans)." }, "its address must be https://"],
  [{ markdown: "- a\n".repeat(3001) }, "3,000 lines"],
  [{ markdown: "*a ".repeat(3000) + "b* ".repeat(3000) }, "Too many marks"],
  [{ title: " " }, "needs a title"],
])("refuses bad input %#, and stores nothing", async (changes, cause) => {
  const article = await storeQuotedArticle(BACKUPS);
  await expect(save(article, changes)).rejects.toThrow(cause);
  expect((await loadArticle(article.id)).number).toBe(1);
});

it("keeps a rewrite where its section now stands, unless that section has changed", async () => {
  const article = await storeQuotedArticle(BACKUPS);
  const task = { kind: "rewrite", revision: 1, index: 2, instruction: "Shorter" } as const;
  const sections = parseProse("## Restoring\n\nAsk support.").slice(1);
  const run = await storeFinishedRun({ articleId: article.id, task, brief: article.brief, author: "Writer" }, [
    { step: "section/2", event: { type: "section.written", index: 2, sections, heldBack: [] } },
  ]);
  await save(article, replacing(article, "## Plans", "## Added\n\nNew words.\n\n## Plans"));
  await keepRewrite(run.id, "Writer");
  const kept = await loadArticle(article.id);
  expect(kept.sections.map(({ heading }) => heading)).toEqual([null, "Added", "Plans", "Restoring", "解約"]);
  expect(kept.note).toBe("Rewrote “Restoring”: Shorter");
  await expect(keepRewrite(run.id, "Writer")).rejects.toThrow("has changed since");
});

it.each([
  [false, ["Ask support.", "Ring us first."]],
  [true, ["Ask support."]],
])("keeps a person's own sentences through a rewrite, unless told otherwise: %s", async (withoutOwn, expected) => {
  const article = await storeQuotedArticle(BACKUPS);
  await save(article, replacing(article, "## Restoring", "## Restoring\n\nRing us first."));
  const task = { kind: "rewrite", revision: 2, index: 2, instruction: "" } as const;
  const sections = parseProse("## Restoring\n\nAsk support.").slice(1);
  const run = await storeFinishedRun({ articleId: article.id, task, brief: article.brief, author: "Writer" }, [
    { step: "section/2", event: { type: "section.written", index: 2, sections, heldBack: [] } },
  ]);
  await keepRewrite(run.id, "Writer", withoutOwn);
  const kept = (await loadArticle(article.id)).sections.filter(({ heading }) => heading === "Restoring");
  expect(claimsOf(kept).map(({ sentence }) => sentence.text)).toEqual(expected);
});

it("never lets edits, saves, merges and restores point a citation at another fact", async () => {
  // Each sentence names the fact that it cites, so a citation that strays can be seen.
  const numbers = [0, 1, 2, 3, 4, 5, 6, 7];
  const cited = (number: number) => `Rule R${number} holds.{{R${number}}}`;
  const first = await storeQuotedArticle({
    title: "Rules",
    sources: { "rules.md": numbers.map((number) => `Rule R${number} holds.`).join("\n\n") },
    text: `${cited(3)} ${cited(0)}\n\n## One\n\n${cited(0)} ${cited(1)}\n\n1. ${cited(2)}\n2. ${cited(3)}\n\n## Two\n\n| A | B |\n| - | - |\n| x | ${cited(4)} |\n`,
  });
  const { id } = first;
  const facts = [...evidenceOf(first.research).values()].map(({ fact }) => fact);
  const names = (text: string) => text.match(/R\d/g)?.toSorted() ?? [];
  // A table row is one claim with its citations at its end, so it is only ever copied whole.
  const SENTENCE = /(?<!^\|.*)Rule R\d [^.[]*\.\[@\w+\]/gm;
  const pick = <Item>(items: Item[], at: number) => items[at % Math.max(items.length, 1)];

  const EDITS: Record<string, (markdown: string, a: number, b: number) => string> = {
    reword: (text, a) =>
      text.replace(pick(text.match(SENTENCE) ?? [], a) ?? "none", (one) => one.replace(".", " *still*.")),
    remove: (text, a) => text.replace(pick(text.match(SENTENCE) ?? [], a) ?? "none", "Gone."),
    row: (text) => text.replace(/^\| x .*$/m, (row) => `${row}\n${row.replace("x", "y")}`),
    heading: (text, a) => text.replace(/^## .*/m, `## Part ${a}`),
    paste(text, a, b) {
      const [moved, target] = [a, b].map((at) => pick(text.match(SENTENCE) ?? [], at));
      return moved && target ? text.replace(target, `${moved} Mine. ${target}`) : text;
    },
    shuffle(text, a, b) {
      const blocks = text.trim().split("\n\n");
      const moved = blocks.splice(a % blocks.length, 1);
      return blocks.toSpliced(b % (blocks.length + 1), 0, ...moved).join("\n\n");
    },
    add(text, a, b) {
      const fact = pick(facts, a);
      const { at, text: added } = paragraphAfter(text, b, citedMarkdown(plain(fact?.quote ?? ""), [fact?.id ?? ""]));
      return text.slice(0, at) + added + text.slice(at);
    },
  };
  const kinds = [...Object.keys(EDITS), "save", "save", "save", "restore"];
  const step = fc.record({ kind: fc.constantFrom(...kinds), tab: fc.nat(1), a: fc.nat(400), b: fc.nat(400) });
  const seen = new Map([[1, first.sections]]);
  let merges = 0;

  async function saved({ base, draft }: { base: Base; draft: Draft }): Promise<void> {
    try {
      await saveEdit(id, { ...draft, after: base.number, note: "" }, "Writer");
    } catch (error) {
      if (!isProblem(error, "conflict")) throw error;
      merges++;
      const latest = baseOf(await loadArticle(id));
      await saved({ base: latest, draft: mergedDraft(mergeDrafts(base, draft, latest)) });
    }
  }

  async function holds(): Promise<Article> {
    const latest = await loadArticle(id);
    for (const { sentence } of claimsOf(latest.sections)) {
      const quotes = sentence.factIds.map((factId) => facts.find((fact) => fact.id === factId)?.quote);
      expect(names(quotes.join()), baseOf(latest).markdown).toEqual([...new Set(names(sentence.text))]);
    }
    expect(await save(latest, {})).toBe(latest.number);
    if (!seen.has(latest.number)) seen.set(latest.number, latest.sections);
    return latest;
  }

  async function opened(): Promise<{ base: Base; draft: Draft }> {
    const base = baseOf(await holds());
    return { base, draft: base };
  }

  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 8, maxLength: 20 }), async (steps) => {
      await restoreRevision(id, { number: 1, after: (await holds()).number }, "Writer");
      const tabs = [await opened(), await opened()];
      for (const { kind, tab, a, b } of steps) {
        const open = tabs[tab] ?? (await opened());
        const edit = EDITS[kind];
        if (edit) open.draft = { ...open.draft, markdown: edit(open.draft.markdown, a, b) };
        else if (kind === "save") {
          await saved(open);
          tabs[tab] = await opened();
        } else {
          const after = (await holds()).number;
          const number = (a % after) + 1;
          await restoreRevision(id, { number, after }, "Writer");
          expect((await holds()).sections).toEqual(seen.get(number));
        }
      }
    }),
    // Runs share one article, so a failing one cannot be replayed to shrink it.
    { numRuns: 20, endOnFailure: true },
  );
  expect(merges).toBeGreaterThan(3);
  for (const [number, sections] of seen) expect((await loadArticle(id, number)).sections).toEqual(sections);
});
