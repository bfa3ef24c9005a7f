import { expect, test } from "vitest";
import { contentOf, linesOf, readingOf } from "#e2e/fakes/reading";

const TABS = ["Mac:", "Brew it. <Mac>", "Linux:", "Use apt. <Linux>", "Then go."];

test.each([
  ["MkDocs", '=== "Mac"\n\n    Brew it.\n\n=== "Linux"\n\n    Use apt.\n\nThen go.'],
  ["MkDocs blocks", "/// tab | Mac\nBrew it.\n///\n\n/// tab | Linux\n    select: True\n\nUse apt.\n///\n\nThen go."],
  [
    "Hugo",
    '{{< tabs >}}\n{{% tab name="Mac" %}}\nBrew it.\n{{% /tab %}}\n{{% tab "Linux" %}}Use apt.{{% /tab %}}\n{{< /tabs >}}\nThen go.',
  ],
  [
    "Docusaurus",
    '<Tabs>\n<TabItem value="m" label="Mac">\n\nBrew it.\n\n</TabItem>\n<TabItem value="Linux">Use apt.</TabItem>\n</Tabs>\n\nThen go.',
  ],
  [
    "a built site",
    '<ul><li role="tab">Mac</li><li role="tab">Linux</li></ul><div role="tabpanel">Brew it.</div><div role="tabpanel" hidden>Use apt.</div>Then go.',
  ],
])("the tabs of %s hold for their own text only", async (_, source) => {
  expect(await readingOf({ "a.md": source })).toEqual({ lines: TABS, warnings: [] });
});

test.each([
  '!!! warning "Trials"\n    It ends.\n\nPay.',
  ":::warning[Trials]\nIt ends.\n:::\nPay.",
  "::: warning Trials\nIt ends.\n:::\nPay.",
])("the title of %j is its scope", async (source) => {
  expect((await readingOf({ "a.md": source })).lines).toEqual(["Warning: Trials:", "It ends. <Trials>", "Pay."]);
});

test("boxes nest, and end below a table", async () => {
  const source = "::::note[EU]\n:::tip\nSave.\n:::\n\n| A | B |\n|-|-|\n| x | y |\n::::\nPay.";
  expect((await readingOf({ "a.md": source })).lines).toEqual([
    "Note: EU:",
    "Tip: Save. <EU>",
    "A: x | B: y <EU>",
    "Pay.",
  ]);
});

test.each([
  ["a MkDocs snippet", '--8<-- "parts/fee.md"'],
  ["a block of snippets", "--8<--\nparts/fee.md\n; parts/old.md\n--8<--"],
  ["a snippet's section", '--8<-- "parts/all.md:fee"'],
  ["a snippet's lines", '--8<-- "parts/all.md:3:3"'],
  ["Liquid", "{% include_relative ../parts/fee.md %}"],
  ["Hugo", '{{% include "parts/fee.md" %}}'],
  ["an MDX partial", 'import Fee from "../parts/fee.md";\n\n<Fee />'],
])("%s is included", async (_, source) => {
  const all = "No.\n<!-- --8<-- [start:fee] -->\nIt costs $5.\n<!-- --8<-- [end:fee] -->\nNo.";
  const files = { "docs/a.md": source, "parts/fee.md": "---\ntitle: Fee\n---\nIt costs $5.\n", "parts/all.md": all };
  expect(await readingOf(files)).toEqual({ lines: ["It costs $5."], warnings: [] });
});

test("included code keeps its lines, its indent and its language", async () => {
  const files = {
    "a.md": '=== "Py"\n\n    ```python title="x"\n    --8<-- "x.py"\n    ```',
    "x.py": "if a:\n    b()\n",
  };
  expect((await readingOf(files)).lines).toEqual(["Py:", "if a:", "    b() <Py, python>"]);
});

test("placeholders stay, and what cannot be read is named", async () => {
  const source = `Dear {{ first_name | upcase }}, see [the API][lark.Client] or press ++ctrl+k++.

--8<-- "../up.md"
--8<-- "gone.md"
--8<-- "a.mdx"

::: lark.Client
    options:
      members: true

<PriceTable plan="pro" />

{{< feature-state >}}`;
  const { lines, warnings } = await readingOf({ "a.mdx": source, "../up.md": "Secret." });
  expect(lines).toEqual(["Dear {{ first_name | upcase }}, see the API or press ctrl+k."]);
  expect(warnings).toEqual([
    "Includes were left out, since they lie outside the source: ../up.md.",
    "Includes were left out, since they were not found in the source: gone.md.",
    "Includes were left out, since they include themselves: a.mdx.",
    "Placeholders have no value in the file, and stay as written: {{ first_name | upcase }}.",
    "What the site's build generates was not read: ::: lark.Client, feature-state, <PriceTable />.",
  ]);
});

test("includes that multiply are refused with the limit", async () => {
  const files = Object.fromEntries(
    [0, 1, 2, 3, 4].map((level) => [`${level}.md`, `--8<-- "${level + 1}.md"\n`.repeat(10)]),
  );
  await expect(readingOf(files)).rejects.toThrow(/more than 1,000 files/);
});

test("a deep list is read to its end, and what is deeper still is refused with the limit", async () => {
  const list = (levels: number) =>
    `${Array.from({ length: levels }, (_, at) => `${"  ".repeat(at)}- Level ${at}`).join("\n")}\n\nThe end.`;
  expect((await contentOf("a.md", list(70))).passages.at(-1)?.text).toMatch(/The end\.$/);
  expect(await linesOf("a.md", list(490))).toHaveLength(491);
  expect(await linesOf("a.html", `${"<b>".repeat(990)}The end.`)).toEqual(["The end."]);
  for (const [name, source] of [
    ["a.md", list(600)],
    ["a.md", `${">".repeat(5000)} x`],
    ["a.html", `${"<div>".repeat(50_000)}x`],
  ] as const) {
    await expect(linesOf(name, source)).rejects.toThrow(/limit is 1,000 levels/);
  }
});

test("an icon that says something is kept as a sign", async () => {
  const source = `:material-cog: Open Settings :material-arrow-right: Backups.

| Plan | Backups |
|-|-|
| Free | :material-close: |
| Pro | :octicons-check-16:{ .green } |`;
  expect((await readingOf({ "a.md": source })).lines).toEqual([
    "Open Settings → Backups.",
    "Plan: Free | Backups: ✗",
    "Plan: Pro | Backups: ✓",
  ]);
});
