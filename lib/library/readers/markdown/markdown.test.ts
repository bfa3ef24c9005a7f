import { expect, test } from "vitest";
import { contentOf, linesOf } from "#e2e/fakes/reading";

const lines = (source: string) => linesOf("page.md", source);

test.each<[string, string, string[]]>([
  ["front matter", "---\ntitle: Refunds\nweight: 3\n---\nWe refund.", ["We refund."]],
  ["TOML front matter", '+++\ntitle = "Refunds"\n+++\nWe refund.', ["We refund."]],
  ["a rule that is not front matter", "---\n\nWe refund.\n\n---\n\nAlways.", ["We refund.", "Always."]],
  ["comments, with code in them", "<!--\nOld text.\n```\nold\n```\n-->\nNew text.", ["New text."]],
  ["a no-break space after a mark", "##\u00a0Plans\n\n*\u00a0Team", ["Plans", "- Team"]],
  ["heading anchors", "## Annual plans {#annual}\nText.", ["Annual plans", "Text."]],
  [
    "tooltips",
    'A {{< glossary_tooltip text="Pod" term_id="pod" >}} has a {{< glossary_tooltip term_id="node-name" >}}.',
    ["A Pod has a node name."],
  ],
  ["a note's content", "{{< caution >}}\nIt is final.\n{{< /caution >}}\nGo on.", ["Caution: It is final.", "Go on."]],
  ["a GitHub alert", "> [!WARNING]\n> It is final.\n\nGo on.", ["Warning: It is final.", "Go on."]],
  ["a Docusaurus note", ":::tip\nSave first.\n:::\n\nGo on.", ["Tip: Save first.", "Go on."]],
  ["a MkDocs note", "!!! warning\n\n    It is final.\n\nGo on.", ["Warning: It is final.", "Go on."]],
  [
    "Liquid",
    "---\nplan: Pro\n---\n{% comment %}Draft{% endcomment %}{% if x %}On {{ page.plan }} only.{% endif %}",
    ["On Pro only."],
  ],
  [
    "braces in code",
    "Use `{{ .Name }}`:\n\n```\nname: {{ .Name }} <!-- kept -->\n```",
    ["Use {{ .Name }}:", "name: {{ .Name }} <!-- kept -->"],
  ],
  ["placeholders in angle brackets", "Open <your-domain>/admin<br>now.", ["Open <your-domain>/admin now."]],
  ["soft breaks in Chinese", "容器是\n**短暂的**\n对象，见 Pod\n说明。", ["容器是短暂的对象，见 Pod 说明。"]],
  ["scripts and struck-out text", "Kept for ~~90~~ 30 days.<script>alert(1)</script>", ["Kept for 30 days."]],
  ["exponents", "Up to 10<sup>3</sup> files.", ["Up to 10³ files."]],
  [
    "an icon that is the button, and one that decorates it",
    'Click <svg aria-label="Edit"></svg>, then **<svg aria-label="gear"></svg> Settings**.',
    ["Click Edit, then Settings."],
  ],
  [
    "footnotes, under their own heading",
    "## A\nFree.[^1]\n## B\nPaid.\n\n[^1]: For a year.",
    ["A", "Free.", "For a year.", "B", "Paid."],
  ],
  ["wiki links", "See [[Refund policy|refunds]] and [[Terms]].", ["See refunds and Terms."]],
  ["a table", "| Plan | Days |\n|---|---|\n| Starter | 7 |\n| Pro | |", ["Plan: Starter | Days: 7", "Plan: Pro"]],
])("reads %s", async (_, source, expected) => {
  expect(await lines(source)).toEqual(expected);
});

test("an HTML table keeps each value in its column, and an icon becomes its label", async () => {
  const icon = (label: string) => `<td><svg aria-label="${label}"><path d=""/></svg></td>`;
  const table = `<table>
<tr><th rowspan="2">Area</th><th rowspan="2">Task</th><th colspan="2">Role</th></tr>
<tr><th>Owner</th><th>Member</th></tr>
<tr><td rowspan="2">Billing</td><td>Pay</td>${icon("Yes")}${icon("No")}</tr>
<tr><td>View</td><td colspan="2"><img src="https://example.com/yes.png" alt="Yes"></td></tr>
</table>`;
  expect(await lines(table)).toEqual([
    "Area: Billing | Task: Pay | Role, Owner: Yes | Role, Member: No",
    "Area: Billing | Task: View | Role, Owner: Yes | Role, Member: Yes",
  ]);
});

test("MDX loses its imports and components, and keeps what they hold", async () => {
  const source = `import { Tabs,\n  TabItem } from "@theme/Tabs";\nexport const meta = {\n  a: 1,\n};\n
{/* draft */}
<Tabs groupId={{ a: 1 }}>
  <TabItem label="Linux">
    Run **apt**.
  </TabItem>
</Tabs>

<Callout type="warning">It is final.</Callout>`;
  expect(await linesOf("page.mdx", source)).toEqual(["Linux:", "Run apt.", "Warning: It is final."]);
});

test("links, code and pictures are spans beside the text, and a templated address is dropped", async () => {
  const { passages } = await contentOf(
    "page.md",
    "Run `up` or [write](../help.md) to [us]({{ site.mail }}).\n\n![A chart](chart.png)",
  );
  expect(passages[0]).toMatchObject({
    text: "Run up or write to us.",
    spans: [
      { kind: "code", start: 4, end: 6 },
      { kind: "link", start: 10, end: 15, href: "../help.md" },
      { kind: "link", start: 19, end: 21 },
      { kind: "image", start: 22, end: 22, href: "chart.png" },
    ],
  });
  expect(passages[0]?.spans[2]).not.toHaveProperty("href");
});

test.each([
  ["a.md", "---\ntitle: 'Refunds: a policy'\n---\n# Fair refunds\nText.", "Refunds: a policy"],
  ["a.md", "---\ntitle: Refunds: a policy\n---\nText.", "Refunds: a policy"],
  ["a.md", "# Fair refunds\nText.", "Fair refunds"],
  ["billing/refund-policy/index.md", "Text.", "refund policy"],
])("%s with %j is called %s, and its title is no heading", async (name, source, title) => {
  expect(await contentOf(name, source)).toMatchObject({ title, passages: [{ headings: [] }] });
});
