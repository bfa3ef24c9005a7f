import fc from "fast-check";
import MarkdownIt from "markdown-it";
import { expect, test } from "vitest";
import { makeSentence } from "#lib/domain/article/body";
import { typedSections } from "#lib/domain/editing/typed-markdown";
import { plain } from "#lib/domain/text/rich-text";
import { pageText } from "./page-text";
import { generatorSchema } from "./site";

const FILES = ["billing.md", "guide/index.md", "img/a b.png", "_part.md"];
const siteFor = (generator, more = {}) => ({
  generator,
  page: "guide/page.md",
  has: (path) => FILES.includes(path),
  keepsUnknown: generator === "markdown",
  ...more,
});
function written(markdown, generator, more = {}) {
  const { text, notes } = pageText("T", typedSections(markdown), siteFor(generator, more));
  return { text: text.replace("# T\n\n", "").trimEnd(), notes };
}

// The real generators show each of these as it was typed.
test.each([
  ["docusaurus", "Use {id}, {{ x }} or List\\<T> here.", "Use \\{id\\}, \\{\\{ x \\}\\} or List\\<T> here."],
  ["mkdocs", "Use {id}, {% x %} or List\\<T> here.", "Use \\{id\\}, &#123;% x %\\} or List&lt;T> here."],
  ["docusaurus", "import files from a zip.", "&#x69;mport files from a zip."],
  ["docusaurus", "Open http://localhost:PORT/a_b now.", "Open `http://localhost:PORT/a_b` now."],
  ["docusaurus", "Open https://example.com/a_b?c=1&d=2 now.", "Open https://example.com/a_b?c=1&d=2 now."],
  ["docusaurus", "```mdx-code-block\n<A />\n```", "```mdx\n<A />\n```"],
  ["docusaurus", '```sh title="a"\necho {x}\n```', '```sh title="a"\necho {x}\n```'],
  ["mkdocs", '```sh title="a"\necho {x}\n```', "```sh\necho {x}\n```"],
  ["mkdocs", "| A |\n| - |\n| `a\\|b` |", "| A |\n| --- |\n| <code>a&#124;b</code> |"],
  ["mkdocs", "1. One\n   - Inner\n\n- Next", "1.  One\n    -   Inner\n\n<!-- -->\n\n-   Next"],
  ["markdown", "It is free. It is fast.", "It is free.\nIt is fast."],
  ["markdown", "無料です。速いです。", "無料です。速いです。"],
])("for %s, %j is written as %j", (generator, typed, expected) => {
  expect(written(typed, generator).text).toBe(expected);
});

test("code in a list is fenced only where MkDocs can show that", () => {
  const typed = "1. Run:\n\n   ```sh\n   ls\n   ```";
  expect(written(typed, "mkdocs", { extensions: new Set(["pymdownx.superfences"]) })).toEqual({
    text: "1.  Run:\n\n    ```sh\n    ls\n    ```",
    notes: [],
  });
  expect(written(typed, "mkdocs", { extensions: new Set() })).toEqual({
    text: "1.  Run:\n\n        ls",
    notes: [expect.stringContaining("add pymdownx.superfences")],
  });
});

test("links and images lead from file to file, and one that would stop the build is named", () => {
  const typed =
    "See [a](/billing#plans), [b](/guide/), ![c](</img/a b.png>), [d](/gone.md), [e](../_part.md), ![f](x.png).";
  expect(written(typed, "docusaurus")).toEqual({
    text: "See [a](../billing.md#plans), [b](./index.md), ![c](../img/a%20b.png), d, e, f.",
    notes: ["Not found on the site, and left as plain text: /gone.md, ../_part.md, x.png"],
  });
  expect(written(typed, "markdown").text).toContain("[d](/gone.md)");
});

test("any words stay the same words, with no bare brace or tag", () => {
  const parser = new MarkdownIt({ html: true });
  const piece = fc.constantFrom(..."{}<>&\\_*[]()#!|~:`-=+^% a1", "{{", "&amp;", "<b>", "import ", "1. ");
  const words = fc.array(piece, { maxLength: 10 }).map((pieces) => `${pieces.join("")}x`.trim());
  fc.assert(
    fc.property(fc.constantFrom(...generatorSchema.options), fc.tuple(words, words), (generator, texts) => {
      const sentences = texts.map((text) => makeSentence(plain(text), []));
      const sections = [{ heading: null, level: 1, blocks: [{ kind: "prose", depth: 0, sentences }] }];
      const { text } = pageText("T", sections, siteFor(generator));
      expect(parser.render(text)).toBe(`<h1>T</h1>\n<p>${parser.utils.escapeHtml(texts.join("\n"))}</p>\n`);
      expect(text.replace(/\\./g, "")).not.toMatch(/[{<]/);
    }),
    { seed: 3, numRuns: 80 },
  );
});
