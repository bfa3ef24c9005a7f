import fc from "fast-check";
import { strFromU8, unzipSync } from "fflate";
import { parseHTML } from "linkedom";
import { expect, it } from "vitest";
import { parse } from "yaml";
import { loadArticle } from "#db/articles/articles";
import { saveRevision } from "#db/articles/revisions";
import { documentAtPath } from "#db/library/linked-document";
import { addPolicy, articleToReview } from "#e2e/harness/article-to-review";
import { BACKUPS, storeQuotedArticle } from "#e2e/quoted-article";
import { type Article, evidenceOf } from "#lib/domain/article/article";
import { claimsOf } from "#lib/domain/article/body";
import { looseEndsOf } from "#lib/domain/article/loose-ends";
import { checkArticle } from "#lib/review/check-article";
import { loadAudit } from "#lib/review/reviews";
import { type ExportFormat, exportArticle } from "./export-article";
import { attachment, fileName } from "./file-name";
import { articleJson } from "./json";
import { numberedMarkdown } from "./markdown";

async function exported({ id }: Article, format: ExportFormat, citations = true): Promise<string> {
  return String((await exportArticle(id, { format, citations })).content);
}

async function docxParts({ id }: Article, citations = true): Promise<Record<"document" | "footnotes", string>> {
  const files = unzipSync((await exportArticle(id, { format: "docx", citations })).content as Uint8Array);
  const part = (name: string) => strFromU8(files[`word/${name}.xml`] ?? new Uint8Array());
  return { document: part("document"), footnotes: part("footnotes") };
}

/** For each cited sentence in reading order, how each of its quotes begins. */
function citedQuotes({ sections, research }: Article): string[][] {
  const evidence = evidenceOf(research);
  return claimsOf(sections)
    .map(({ sentence }) => sentence.factIds.map((factId) => evidence.get(factId)?.fact.quote.slice(0, 12) ?? "lost"))
    .filter((quotes) => quotes.length > 0);
}
const holding = (quotes: string[]) => quotes.map((quote) => expect.stringContaining(quote));

it("leads every number to its own quote in each format, though the lead cites in another order", async () => {
  const article = await storeQuotedArticle(BACKUPS);
  const expected = holding(citedQuotes(article).flat());
  const followed = (text: string, citation: RegExp, entry: (number?: string) => string) =>
    [...text.matchAll(citation)].map(([, number]) =>
      text.split("\n").findLast((line) => line.startsWith(entry(number))),
    );

  expect(followed(numberedMarkdown(article), /\[(\d+)\]/g, (number) => `${number}. `)).toEqual(expected);
  expect(followed(await exported(article, "md"), /\[\^(\d+)\](?!:)/g, (number) => `[^${number}]: `)).toEqual(expected);

  const page = parseHTML(await exported(article, "html")).document;
  const targets = [...page.querySelectorAll("sup a")].map((link) => page.querySelector(`${link.getAttribute("href")}`));
  expect(targets.map((target) => target?.textContent)).toEqual(expected);

  const { document, footnotes } = await docxParts(article);
  const notes = [...document.matchAll(/footnoteReference w:id="(\d+)"/g)].flatMap(([, id]) =>
    new RegExp(`<w:footnote w:id="${id}">(.*?)</w:p></w:footnote>`).exec(footnotes)?.[1]?.split("</w:p>"),
  );
  expect(notes).toEqual(expected);
});

it("gives each source section one compact reference, without quotes, and a sentence each number once", async () => {
  const { id } = await storeQuotedArticle(BACKUPS);
  const compact = async (format) =>
    (await exportArticle(id, { format, citations: true, references: "compact" })).content;
  const markdown = String(await compact("md"));
  expect(markdown.match(/^\[\^\d+\]: .*/gm)).toEqual([
    "[^1]: Backups (backups/index.md)",
    "[^2]: Backups › Plans (backups/index.md)",
    "[^3]: Backups › Restoring (backups/index.md)",
    "[^4]: Backups (ja/index.md)",
  ]);
  expect(markdown).toContain("all data.[^1] Backups run every night.[^1]\n");
  expect(parseHTML(String(await compact("html"))).document.querySelectorAll("footer li")).toHaveLength(4);
  expect(strFromU8(unzipSync(await compact("docx"))["word/footnotes.xml"])).not.toContain("“");
});

it("cites code on the sentence that introduces it, and keeps its language and a link within its site", async () => {
  const sources = { "a/run.md": "# Run\n\nRun [the tool](../tools/index.md):\n\n```sh\nlark up\n```" };
  const code = "```sh\nlark up\n```\n\n{{lark up}}";
  const text = `Run [the tool](/tools/index.md):{{Run the}}\n\n${code}\n\n## Alone\n\n${code}`;
  const article = await storeQuotedArticle({ title: "Run", sources, text });
  expect(await exported(article, "md")).toContain(
    "Run [the tool](/tools/index.md):[^1][^2]\n\n```sh\nlark up\n```\n\n## Alone\n\n```sh\nlark up\n```\n\nSource:[^2]\n",
  );
  const page = parseHTML(await exported(article, "html")).document;
  expect([page.querySelector("p").textContent, page.querySelector("pre code").className]).toEqual([
    "Run the tool:[1][2]",
    "language-sh",
  ]);
  expect(article.research.passages[0].spans).toMatchObject([{ href: "/tools/index.md" }]);
  const linked = article.research.passages[0].document.id;
  const paths = ["/a/run.md#top", "/docs/a/run/", "/a/run.html", "/tools/index.md"];
  expect(await Promise.all(paths.map(documentAtPath))).toEqual([linked, linked, linked, null]);
});

it("lists a sentence's flags exactly when the Audit tab would queue it", async () => {
  const id = await articleToReview("# Policy\n\nRestores are free.", "Restores are free.[@1] Ask us.");
  const flags = async () =>
    (await articleJson(id)).sections[0].sentences.map((one) => one.flags.map(({ kind }) => kind));
  await checkArticle(id, { rulesOnly: true });
  expect(await flags()).toEqual([[], ["uncited"]]);
  await addPolicy("# Policy\n\nRestores are not free.");
  expect(await flags()).toEqual([["stale"], ["uncited"]]);
});

it("tells two sources with one title apart, and makes no link of an origin that is no address", async () => {
  const markdown = numberedMarkdown(await storeQuotedArticle(BACKUPS));
  expect(markdown).toContain("1. Backups (backups/index.md): “A restore replaces all data.”");
  expect(markdown).toContain("Backups (ja/index.md): “解約後30日間はデータを保持します。”");
});

it("writes front matter that reads back, whatever the title", async () => {
  const title = 'C#: "no"\n---\n<b>*';
  const article = await storeQuotedArticle({ ...BACKUPS, title });
  const [, frontMatter = "", body] = (await exported(article, "md")).split(/^---$/m);
  expect(parse(frontMatter)).toMatchObject({ title, lang: "en", stormdesk: { id: article.id, revision: 1 } });
  expect(body).toContain('# C#: "no" --- \\<b>\\*\n');
});

it("leaves citations and sources out of a clean copy", async () => {
  const article = await storeQuotedArticle(BACKUPS);
  const word = await docxParts(article, false);
  const copies = [
    await exported(article, "md", false),
    await exported(article, "html", false),
    word.document + word.footnotes,
  ];
  for (const copy of copies) {
    expect(copy).toContain("解約後30日間はデータを保持します。");
    expect(copy).not.toMatch(/index\.md|\[[\^@]?\d|footnoteReference |References/);
  }
});

it("keeps a source's markup as text, and loads nothing", async () => {
  const article = await storeQuotedArticle(BACKUPS);
  const page = parseHTML(await exported(article, "html")).document;
  expect(page.querySelectorAll("script, img, link, [src]")).toHaveLength(0);
  expect(page.body.textContent).toContain("Never paste <script>alert(1)</script> or a picture.");
  expect(page.querySelector("pre")?.textContent).toBe('lark restore --site "a<b>"\nlark status');
  expect([...page.querySelectorAll("a:not([href^='#'])")].map((link) => link.textContent)).toEqual(["the status page"]);
  expect(await exported(article, "md")).toContain("Never paste \\<script>alert(1)\\</script> or a picture.");
});

it("gives Word real headings, a header row, and procedures that each count from one", async () => {
  const { document } = await docxParts(await storeQuotedArticle({ ...BACKUPS, title: "A bell\u0007" }));
  const styles = [...document.matchAll(/pStyle w:val="(Title|Heading\d)"/g)].map(([, style]) => style);
  expect(styles).toEqual(["Title", "Heading1", "Heading1", "Heading2", "Heading1"]);
  expect(document.match(/<w:tblHeader/g)).toHaveLength(1);
  expect(new Set(document.match(/<w:ilvl w:val="0"\/><w:numId w:val="\d+"/g)).size).toBe(2);
  expect(document).not.toContain("\u0007");
});

it("holds the whole trail in the JSON, and never calls an unchecked sentence supported", async () => {
  const article = await storeQuotedArticle(BACKUPS);
  await saveRevision({
    articleId: article.id,
    after: 1,
    content: { ...BACKUPS, sections: [], heldBack: [] },
    author: "Writer",
    note: "",
  });
  const json = await articleJson(article.id, 1);
  expect(json).toMatchObject({
    format: 1,
    revision: 1,
    review: { state: "draft", signOff: null },
    usage: { calls: 0 },
  });
  const sentences = json.sections.flatMap((section) => section.sentences);
  expect(new Set(sentences.map(({ verdict }) => verdict))).toEqual(new Set(["unchecked", "uncited"]));
  for (const factId of sentences.flatMap(({ factIds }) => factIds)) {
    const fact = json.facts.find(({ id }) => id === factId);
    const passage = json.passages.find(({ id }) => id === fact?.passageId);
    expect(passage?.text.slice(fact?.start, fact?.end)).toBe(fact?.quote ?? "a fact");
    expect(json.questions.find(({ id }) => id === fact?.questionId)?.passageIds).toContain(passage?.id);
    expect(json.documents.map(({ id }) => id)).toContain(passage?.documentId);
  }
  await expect(articleJson(article.id, 3)).rejects.toMatchObject({ code: "not-found" });
});

it("lists what still needs a person", async () => {
  const article = await storeQuotedArticle(BACKUPS);
  const { sentences, links, pictures } = looseEndsOf(article, await loadAudit(article));
  expect(sentences).toHaveLength(claimsOf(article.sections).length);
  expect(links.map(({ text }) => text)).toEqual(["the price list"]);
  expect(pictures).toMatchObject([{ detail: "Backups" }]);
});

it("lists a source's link that lost its address, until the sentence has one", async () => {
  const source = "# Help\n\nWrite to [our team]({{ site.email }}) for a refund.";
  const linksOf = async (prose) => {
    const article = await loadArticle(await articleToReview(source, prose));
    return looseEndsOf(article, await loadAudit(article)).links.map(({ text }) => text);
  };
  expect(await linksOf("Write to our team for a refund.[@1]")).toEqual(["our team"]);
  expect(await linksOf("Write to [our team](https://example.com/help) for a refund.[@1]")).toEqual([]);
});

it.each([
  ["C#", "C#.md"],
  ["AC/DC", "AC-DC.md"],
  ["β-blockers", "β-blockers.md"],
  ["人工智能", "人工智能.md"],
  ["../.env", "env.md"],
  ["Con", "Con-article.md"],
  ["???", "article.md"],
])("names the file for %s %s", (title, name) => expect(fileName(title, "md")).toBe(name));

it("makes a safe file name and header of any title", () => {
  fc.assert(
    fc.property(fc.string({ unit: "binary", maxLength: 400, size: "max" }), (title) => {
      const name = fileName(title, "docx");
      expect(Buffer.byteLength(name)).toBeLessThanOrEqual(255);
      expect(name).not.toMatch(/^[.-]|[\\/:*?"<>|\s\p{C}]/u);
      expect(attachment(name)).toMatch(/^[ -~]+$/);
      expect(decodeURIComponent(attachment(name).split("''")[1] ?? "")).toBe(name);
    }),
  );
});
