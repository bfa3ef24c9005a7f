import { expect, test } from "vitest";
import { contentOf, linesOf } from "#e2e/fakes/reading";

const ARTICLE = `<h1>Backups</h1>
<p>We copy every database each night, and keep the copies in two regions.<sup><a href="#note">1</a></sup></p>
<h2>Restoring<a class="headerlink" href="#restoring">¶</a></h2>
<div class="admonition warning"><p class="admonition-title">Warning</p><p>A restore overwrites your data.</p></div>
<div class="alert alert-info">Restores are free.</div>
<ol><li>Open <b>Backups</b>.</li><li>Run:<pre><code>restore --day 3\n  --yes</code></pre></li></ol>
<table><tr><td>Plan</td><td>Days</td></tr><tr><td>Starter</td><td>7</td></tr></table>
<h2>Sharing and comments</h2><section id="comments-and-sharing"><p>Anyone in the team may <a class="reference internal" href="#restoring">comment</a> on a backup.</p></section>`;

const READ = [
  "We copy every database each night, and keep the copies in two regions.",
  "Restoring",
  "Warning: A restore overwrites your data.",
  "Restores are free.",
  "1. Open Backups.",
  "2. Run:",
  "restore --day 3",
  "  --yes",
  "Plan: Starter | Days: 7",
  "Sharing and comments",
  "Anyone in the team may comment on a backup.",
];

const site = (main: string) => `<!doctype html><html><head><title>Backups | Larkspur help</title>
<link rel="canonical" href="https://help.example.com/backups"><style>p { color: red }</style></head><body>
<header><a href="/">Home</a></header><nav><a href="/a">Pricing</a></nav>
<div class="sidebar"><ul><li><a href="/b">Billing</a></li><li><a href="/c">Security</a></li></ul></div>
${main}<footer>All rights reserved.</footer><script>track()</script></body></html>`;

test("a fragment is read whole", async () => {
  expect(await linesOf("a.html", ARTICLE)).toEqual(["Backups", ...READ]);
});

test.each([
  ["marks its main part", `<main><div class="breadcrumbs"><a href="/">Help</a></div>${ARTICLE}</main>`],
  ["does not", `<div class="content">${ARTICLE}</div>`],
])("of a page that %s, all of the article is read, and none of the site", async (_, main) => {
  expect((await linesOf("a.html", site(main))).filter((line) => line !== "Backups")).toEqual(READ);
  expect(await contentOf("a.html", site(main))).toMatchObject({
    title: "Backups",
    url: "https://help.example.com/backups",
  });
});

test("a table that only lays out the page is read as text", async () => {
  const page = "<table><tr><td><h2>Hours</h2><p>Nine to five.</p></td><td><p>Closed on Sundays.</p></td></tr></table>";
  expect(await linesOf("a.html", page)).toEqual(["Hours", "Nine to five.", "Closed on Sundays."]);
});

test("the encoding that the page declares is used", async () => {
  const page = Buffer.concat([Buffer.from('<meta charset="windows-1251"><p>'), Buffer.from("c4e0", "hex")]);
  expect(await linesOf("a.html", page)).toEqual(["Да"]);
});

const FILLER = "<p>Backups are made each night, and are kept in two regions for as long as the plan says.</p>".repeat(
  3,
);

test.each<[string, string, string[]]>([
  [
    "text that a class strikes out or raises",
    '<style>.c1{text-decoration:line-through}.c2{vertical-align:super}</style><p>We keep <span class="c1">5 </span>10<span class="c2">3</span> files.</p>',
    ["We keep 10³ files."],
  ],
  [
    "raised and lowered text",
    "<p>On the 1<sup>st</sup>, 2<sup>n</sup> of H<sub>2</sub>O is 11<sub>2</sub>.</p>",
    ["On the 1st, 2^n of H2O is 11₂."],
  ],
  [
    "a formula",
    "<p>We refund <math><mfrac><mn>1</mn><mn>2</mn></mfrac></math> of the fee.</p>",
    ["We refund 1/2 of the fee."],
  ],
  [
    "tasks",
    '<ul class="inline-task-list"><li class="checked">Keys are rotated.</li><li><p>Logs are kept.</p></li></ul>',
    ["- ☑ Keys are rotated.", "- ☐ Logs are kept."],
  ],
  ["tasks with inputs", '<ul><li><input type="checkbox"> Logs are kept.</li></ul>', ["- ☐ Logs are kept."]],
  [
    "tasks with drawn boxes",
    '<ul><li><div class="checkbox checkbox-off"></div> Logs are kept.</li></ul>',
    ["- ☐ Logs are kept."],
  ],
  ["lettered clauses", '<ol type="a" start="2"><li>Fees are final.</li></ol>', ["b. Fees are final."]],
  [
    "tabs",
    '<div class="tabbed-labels"><label>Mac</label><label>Linux</label></div><div class="tabbed-block"><p>Brew it.</p></div><div class="tabbed-block"><p>Use apt.</p></div>',
    ["Mac:", "Brew it.", "Linux:", "Use apt."],
  ],
])("a page shows %s, alone or within a site", async (_, html, lines) => {
  expect(await linesOf("a.html", html)).toEqual(lines);
  expect((await linesOf("a.html", `<nav>Home</nav><main>${FILLER}${html}${FILLER}</main>`)).slice(3, -3)).toEqual(
    lines,
  );
});
