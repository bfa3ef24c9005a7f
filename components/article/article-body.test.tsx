import { renderToStaticMarkup } from "react-dom/server";
import { describe, expect, it } from "vitest";
import { makeSentence } from "#lib/domain/article/body";
import { parseProse } from "#lib/domain/prose/parse-prose";
import { ArticleBody } from "./article-body";
import { sectionAnchors } from "./contents";

const html = (markdown: string) =>
  renderToStaticMarkup(
    <ArticleBody sections={parseProse(markdown)} citation={(id, number) => `{${id}${number}}`} />,
  ).replace(/ class="[^"]*"/g, "");

describe("an article's body", () => {
  it("numbers facts by first appearance, when the lead cites them in another order", () => {
    expect(html("Two.[@b] One.[@a]\n\n## Body\n\nOne.[@a] Both.[@b][@c]").match(/\{\w+\}/g)).toEqual([
      "{b1}",
      "{a2}",
      "{a2}",
      "{b1}",
      "{c3}",
    ]);
  });

  it("runs in the direction of most of its text, whatever its first word", () => {
    expect(html("CloudCo מחזירה את הכסף תוך שלושים יום.[@a]")).toContain('dir="rtl"');
    expect(html("שלום is the word that the page opens with.[@a]")).toContain('dir="ltr"');
  });

  it("nests lists, so that a step's details do not restart the count", () => {
    expect(html("1. Open.[@a]\n   - Or.[@a]\n2. Close.[@a]")).toContain(
      "<ol><li><p>Open.{a1}</p><ul><li><p>Or.{a1}</p></li></ul></li><li><p>Close.{a1}</p></li></ol>",
    );
  });

  it("shows a source's HTML as text, and loads nothing", () => {
    const page = html("<script>alert(1)</script> ![A plan](https://example.com/p.png)[@a]");
    expect(page).toContain("&lt;script&gt;alert(1)&lt;/script&gt; A plan");
    expect(page).not.toContain("example.com");
  });

  it("links to no unsafe address, even a stored one", () => {
    const sentence = makeSentence(
      { text: "Go", spans: [{ kind: "link", start: 0, end: 2, href: "javascript:go()" }] },
      [],
    );
    const blocks = [{ kind: "prose" as const, depth: 0, sentences: [sentence] }];
    expect(renderToStaticMarkup(<ArticleBody sections={[{ heading: null, level: 1, blocks }]} />)).toContain(
      "<p>Go</p>",
    );
  });

  it("gives every heading an anchor of its own", () => {
    expect(sectionAnchors(parseProse("## C#\n\n## C\n\n## 人工智能"))).toEqual(["s", "s-c", "s-c-2", "s-人工智能"]);
  });
});
