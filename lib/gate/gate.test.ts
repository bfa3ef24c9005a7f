import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { beforeEach, expect, test, vi } from "vitest";
import { dataFolder } from "#db/folders";
import { COMMAND_LINE } from "#lib/domain/accounts/access";
import { addPaths } from "#lib/library/add-paths";
import { pages } from "#lib/operations/verify";
import { dismiss } from "./dismissals-file";
import { githubReport } from "./github";
import { pageFilesAt } from "./page-files";
import { sarifReport } from "./sarif";
import { summaryLine, textReport } from "./text";

const at = (path = "") => join(dataFolder(), "repository", path);
function write(path, text) {
  mkdirSync(dirname(at(path)), { recursive: true });
  writeFileSync(at(path), text);
}
const add = (folder = "sources") => addPaths([at(folder)], { collection: "default", prune: true });
const dismissed = () => readFileSync(at(".stormdesk-dismissed.yml"), "utf8");

const POLICY = "# Policy\n\n## Logs\n\nLogs are kept for 30 days.\n\n## Files\n\nUploads may have 5 GB.\n";
const OLD_PAGE = "# Help\n\nUploads may have 5 GB.\n\nLogs are kept for 90 days.\n";

beforeEach(async () => {
  vi.stubEnv("HF_HUB_OFFLINE", "1");
  vi.stubEnv("STORMDESK_MODELS", join(dataFolder(), "models"));
  write("sources/policy.md", POLICY);
  execFileSync("git", ["init", "-q", at()]);
  execFileSync("git", ["-C", at(), "remote", "add", "origin", "https://example.com/team/docs.git"]);
  await add();
  return () => vi.unstubAllEnvs();
});

async function gate(options = {}) {
  const files = await pageFilesAt([at("docs")]);
  const results = await Array.fromAsync(await pages(COMMAND_LINE, { pages: files, ...options }));
  const all = results.filter(({ sentence }) => sentence);
  const flagged = all.filter(({ sentence }) => sentence.flags.length);
  const unreadable = results.filter((result) => result.unreadable);
  const warnings = results.filter((result) => result.warning);
  return { all, flagged, unreadable, warnings, lines: flagged.map(({ sentence }) => sentence.line), ...results.at(-1) };
}
const dismissNow = async (which, reason) => dismiss([at("docs")], (await gate()).all, { which, reason });

test("once today's flags are dismissed, only new drift stops the gate", async () => {
  write("docs/help.md", OLD_PAGE);
  expect(await dismissNow("all", "Older than the gate")).toMatchObject({ added: 1 });
  expect(dismissed()).toContain("docs/help.md:\n  - sentence: Logs are kept for 90 days.");

  write("docs/help.md", OLD_PAGE.replace("\n\nLogs are", "\n\n\n\nLogs\nare"));
  renameSync(at("docs/help.md"), at("docs/moved.md"));
  expect((await gate()).summary).toMatchObject({ passed: true, dismissed: 1 });
  expect(await dismissNow("all")).toMatchObject({ added: 0, dropped: 0 });
  expect(dismissed()).toMatch(/\n\ndocs\/moved.md:\n.*\n.*\n +reason: Older than the gate\n.*\n$/);

  write("sources/policy.md", POLICY.replace("30 days", "7 days"));
  await add();
  expect((await gate()).lines).toEqual([7]);
  write("docs/moved.md", OLD_PAGE.replace("90 days", "7 days"));
  expect(await dismissNow("all")).toMatchObject({ added: 0, dropped: 1 });
});

test("one flag is dismissed by its key, on its own page", async () => {
  write("docs/help.md", OLD_PAGE.replace("5 GB", "9 GB"));
  await dismissNow((await gate()).flagged[0].sentence.key, "Agreed with sales");
  expect((await gate()).lines).toEqual([5]);
  write("docs/other.md", "Uploads may have 9 GB.");
  expect((await gate()).lines).toEqual([5, 1]);
  await expect(dismissNow("nothing")).rejects.toThrow("No flag on these pages has the key nothing");
});

test("a sentence that no model could check fails, whatever is dismissed or left out", async () => {
  write("docs/help.md", "Our logs are kept around for 30 days.");
  expect(await dismissNow("all")).toMatchObject({ added: 0 });
  const outcome = await gate({ contradictions: true });
  expect([outcome.summary.passed, summaryLine(outcome)]).toEqual([false, "1 of 1 sentence flagged: 1 unchecked."]);
});

test("stubs, settings and pictures are no pages, and pages without a statement do not pass", async () => {
  write("docs/stub.md", "---\ntitle: Soon\n---\n");
  write("docs/_category_.json", '{"label": "Guides"}');
  write("docs/logo.png", "not even a picture");
  write("docs/faq.md", "# Questions\n\nWhat would you like to know?");
  expect((await gate()).summary).toMatchObject({
    passed: false,
    unreadable: 0,
    failure: expect.stringMatching("no statement"),
  });
  write("docs/help.md", "Uploads may have 5 GB.");
  expect((await gate()).summary.passed).toBe(true);
});

test("keeping to contradictions lets uncovered claims pass, but not all of them", async () => {
  write("docs/help.md", "Penguins weigh 40 kg.");
  expect((await gate({ contradictions: true })).summary.failure).toMatch("No source speaks");
  write("docs/more.md", "Uploads may have 5 GB.");
  expect([(await gate()).summary.passed, (await gate({ contradictions: true })).summary.passed]).toEqual([false, true]);
});

test("a kept data folder has as evidence neither a deleted source nor the page's own older version", async () => {
  write("docs/help.md", "Uploads may have 5 GB.");
  write("sources/other.md", "Penguins live on ice.");
  await add("docs");
  write("docs/help.md", "# Help\n\nUploads may have 5 GB.");
  expect((await gate()).lines).toEqual([]);
  rmSync(at("sources/policy.md"));
  await add();
  expect((await gate()).lines).toEqual([3]);
});

test("reports put contradictions first, with both quotes, and keep a page's text as text", async () => {
  write("docs/a, b%.md", "Penguins weigh 40% more \\[sic] than {x}.\n\nLogs are kept for 90 days.");
  const outcome = await gate();
  const details = [
    "contradicted: It says “90 days”, but the source says “30 days”.",
    "source: policy.md › Logs: “Logs are kept for 30 days.”",
    `to dismiss: --dismiss ${outcome.flagged[1].sentence.key}`,
  ];
  expect(textReport(outcome).split("\n\n")[0]).toBe(
    [`${at("docs/a, b%.md")}:3: Logs are kept for 90 days.`, ...details].join("\n  "),
  );

  const annotations = githubReport(outcome).trimEnd().split("\n");
  expect(annotations).toEqual([
    `::error file=docs/a%2C b%25.md,line=3,title=Stormdesk%3A contradicted::docs/a, b%25.md:3: Logs are kept for 90 days.%0A${details.join("%0A")}`,
    expect.stringContaining("Penguins weigh 40%25 more"),
  ]);

  const [{ results, tool }] = JSON.parse(sarifReport(outcome, "1.0.0")).runs;
  expect(results[0].locations[0].physicalLocation).toEqual({
    artifactLocation: { uri: "docs/a%2C%20b%25.md" },
    region: { startLine: 3, startColumn: 1, endLine: 3, endColumn: 27 },
  });
  expect(results[1].message.text).toContain("\\[sic\\] than {{x}}");
  expect(tool.driver.rules.map(({ id }) => id)).toEqual(expect.arrayContaining(results.map(({ ruleId }) => ruleId)));
});

test("included text is verified, on the line that asks for it, and never by its own file", async () => {
  write("docs/_parts/logs.md", 'Uploads may have 5 GB.\n\n--8<-- "_parts/inner.md"\n');
  write("docs/_parts/inner.md", "\nLogs are kept for 90 days.\n");
  write(
    "docs/guide/help.md",
    '# Help\n\nUploads may have 5 GB.\n\nSee [logs](logs.md)?\n\n--8<-- "_parts/logs.md"\n\nLogs are kept for 60 days.\n\n--8<-- "gone.md"\n',
  );
  const ofHelp = (results) => results.filter(({ file }) => file.endsWith("help.md"));
  const flags = async () =>
    ofHelp((await gate()).flagged).map(({ sentence }) => [sentence.line, sentence.flags[0].kind]);
  const expected = [
    [7, "contradicted"],
    [9, "contradicted"],
  ];
  expect(await flags()).toEqual(expected);
  const outcome = await gate();
  expect(textReport(outcome)).toContain("help.md:7: Logs are kept for 90 days.\n  included from: _parts/inner.md:2\n");
  expect(githubReport(outcome)).toMatch(/^::warning file=docs\/guide\/help.md.*not found.*gone.md/m);
  expect(JSON.parse(sarifReport(outcome, "1")).runs[0].invocations[0].toolExecutionNotifications).toHaveLength(1);

  await add("docs");
  expect((await flags())[0]).toEqual(expected[0]);
  expect(ofHelp((await gate()).warnings).at(-1).warning).toContain("“_parts/inner.md”, which is no evidence");
});

test.each([
  ["a.mdx", 'import Part from "./_part.md";\n\nUploads may have 5 GB.\n\n<Part />\n', 5],
  ["a.rst", "Uploads may have 5 GB.\n\n.. include:: _part.md\n", 3],
  ["a.adoc", "Uploads may have 5 GB.\n\ninclude::_part.md[]\n", 3],
  ["a.md", "{% include_relative _part.md %}\n", 1],
])("what %s includes is flagged there", async (name, text, line) => {
  write("docs/_part.md", "Logs are kept for 90 days.\n");
  write(`docs/${name}`, text);
  const flagged = (await gate()).flagged.filter(({ file }) => file.endsWith(name));
  expect(flagged).toMatchObject([{ sentence: { line, includedFrom: { path: "_part.md", line: 1 } } }]);
});

test("an old copy in another folder is verified against the library's page of the same name", async () => {
  write("docs/policy.md", POLICY.replace("30 days", "90 days"));
  const { flagged, warnings } = await gate();
  expect([flagged.map(({ sentence }) => sentence.finding.verdict), warnings]).toEqual([["contradicted"], []]);
});
