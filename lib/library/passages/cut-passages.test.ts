import fc from "fast-check";
import { expect, test } from "vitest";
import { contentOf, linesOf } from "#e2e/fakes/reading";
import { wordCount } from "#lib/domain/text/word-count";

const cut = async (source: string) => (await contentOf("a.md", source)).passages;
const prose = (sentences: number) =>
  "The service keeps every copy in two separate regions today. ".repeat(sentences).trim();

async function unitsOf(source: string) {
  return (await cut(source)).flatMap(({ text, units }, passage) =>
    units.map((unit) => ({ ...unit, passage, text: text.slice(unit.start, unit.end) })),
  );
}

test("a passage never crosses a heading, and carries its heading path without the title", async () => {
  const passages = await cut("# Handbook\nHello.\n## Billing\n### Refunds\nNone.\n## Support\nAlways.");
  expect(passages.map(({ headings, text }) => [headings, text])).toEqual([
    [[], "Hello."],
    [["Billing", "Refunds"], "None."],
    [["Support"], "Always."],
  ]);
});

test("long text is cut between sentences into passages of even length", async () => {
  const sizes = (await cut(prose(62))).map(({ text }) => wordCount(text));
  expect(sizes.reduce((sum, size) => sum + size)).toBe(620);
  expect(sizes.filter((size) => size < 80 || size > 200)).toEqual([]);
});

test("a list stays with its lead-in, and a list that must be cut remembers it", async () => {
  const short = await unitsOf(
    `${prose(19)}\n\nIt is simple. Starter excludes:\n\n${"- Copies of files that were uploaded by hand\n".repeat(9)}`,
  );
  expect(new Set(short.slice(19).map(({ passage }) => passage)).size).toBe(1);
  const long = await unitsOf(`Starter excludes:\n\n${`- ${prose(3)}\n`.repeat(20)}`);
  expect(long.at(-1)).toMatchObject({ kind: "item", leadIn: "Starter excludes:" });
  expect(long.at(-1)?.passage).toBeGreaterThan(1);
});

test("a nested item is introduced by its parent, and an unrelated paragraph introduces nothing", async () => {
  const units = await unitsOf("We like lists.\n\n- On Pro:\n  - Files\n- Logs");
  expect(units.map(({ text, depth, leadIn }) => [text, depth, leadIn])).toEqual([
    ["We like lists.", 0, null],
    ["On Pro:", 0, null],
    ["Files", 1, "On Pro:"],
    ["Logs", 0, null],
  ]);
});

test("a procedure is whole in one passage, with its lead-in, its code and the warnings beside it", async () => {
  const source = `${prose(18)}\n\n> [!NOTE]\n> Only owners can.\n\nTo restore:\n\n1. Open it. ${prose(15)}\n2. Run this:\n\n\`\`\`\nrestore\n\`\`\`\n\n3. Wait. ${prose(15)}\n\n**Warning:** It is final.\n\n${prose(6)}`;
  const units = (await unitsOf(source)).filter(({ procedure }) => procedure !== null);
  expect(new Set(units.map(({ passage, procedure }) => `${passage}/${procedure}`)).size).toBe(1);
  expect(units.map(({ text }) => text).filter((text) => text !== prose(1))).toEqual([
    "Only owners can.",
    "To restore:",
    "Open it.",
    "Run this:",
    "restore",
    "Wait.",
    "Warning: It is final.",
  ]);
});

test("two procedures are told apart, and numbered clauses are not one", async () => {
  const steps = await unitsOf("On Linux:\n\n1. Open it.\n2. Run it.\n\nOn Windows:\n\n1. Open it.\n2. Click it.");
  expect(steps.map(({ procedure }) => procedure)).toEqual([0, 0, 0, 3, 3, 3]);
  const clauses = await unitsOf("## Terms\n1. You are responsible for your password.\n2. We may close idle accounts.");
  expect(clauses.map(({ kind, procedure }) => [kind, procedure])).toEqual([
    ["item", null],
    ["item", null],
  ]);
});

test("a code block of 200 lines is one unit", async () => {
  const code = "line of code. Another one\n".repeat(200).trim();
  expect((await unitsOf(`\`\`\`\n${code}\n\`\`\``)).map(({ text }) => text)).toEqual([code]);
});

test("whatever the Markdown, passages are what `read` prints, and units and spans lie within them in order", async () => {
  const inline = fc.constantFrom(
    "Plain words.",
    "See [this](a.md) too.",
    "Use `a. B`:",
    "**Bold** 保持します。次です。",
    "![x](y.png)",
    "e.g. 3.5",
    prose(9),
    "word ".repeat(400),
  );
  const line = fc.tuple(
    fc.constantFrom(
      "",
      "\n",
      "## ",
      "- ",
      "  - ",
      "1. ",
      "   ",
      "> [!NOTE]\n> ",
      "\n| A | B |\n|-|-|\n| 1 | ",
      "\n    ",
    ),
    inline,
  );
  await fc.assert(
    fc.asyncProperty(fc.array(line, { maxLength: 25 }), async (lines) => {
      const source = `Start.\n\n${lines.map((parts) => parts.join("")).join("\n")}`;
      const printed = (await linesOf("a.md", source)).join("\n");
      const { passages, outline } = await contentOf("a.md", source);
      const letters = (texts: string[]) => texts.join("").replace(/\s/g, "").length;
      expect(letters([...passages, ...outline].map(({ text }) => text))).toBe(letters([printed]));
      for (const { text, units, spans } of passages) {
        expect(printed).toContain(text.replace(/\n+/g, "\n"));
        units.forEach(({ start, end }, index) => {
          expect(start).toBeGreaterThanOrEqual(units[index - 1]?.end ?? 0);
          expect(text.slice(start, end).trim()).not.toBe("");
        });
        expect(units.at(-1)?.end).toBe(text.length);
        for (const { kind, start, end } of spans) if (kind === "link") expect(text.slice(start, end)).toBe("this");
      }
      const procedures = passages.flatMap(({ units }) => [
        ...new Set(units.flatMap(({ procedure }) => procedure ?? [])),
      ]);
      expect(new Set(procedures).size).toBe(procedures.length);
    }),
  );
});
