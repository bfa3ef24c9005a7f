import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { beforeEach, expect, test, vi } from "vitest";
import { loadArticle } from "#db/articles/articles";
import { dataFolder } from "#db/folders";
import { ensureCollection } from "#db/library/collections";
import { runCli } from "#e2e/harness/app";
import { addPolicy, articleToReview } from "#e2e/harness/article-to-review";
import { footnotedMarkdown } from "#lib/export/markdown";
import { locator } from "./locate";
import { verifyFiles } from "./verify-files";

const OFFLINE = () => ({ HF_HUB_OFFLINE: "1", STORMDESK_MODELS: join(dataFolder(), "models") });
beforeEach(() => {
  for (const [name, value] of Object.entries(OFFLINE())) vi.stubEnv(name, value);
  return () => vi.unstubAllEnvs();
});

const POLICY = `# Policy (2024)

## Logs

Logs are kept for 30 days. Files *are* [encrypted](https://example.com/how).

| Plan | Storage |
| --- | --- |
| Team | 50 GB |

## Rights

**European users:**

You may withdraw within 14 days.`;

async function verified(text: string, name = "page.md") {
  const files = [{ name, load: async () => Buffer.from(text) }];
  const results = await Array.fromAsync(verifyFiles(files, await ensureCollection("default")));
  return results
    .filter(({ warning }) => !warning)
    .map(({ sentence: { line, finding, flags } }) => [
      line,
      finding?.verdict ?? "no-claim",
      ...flags.map(({ kind }) => kind),
    ]);
}

test("a footnote's quote is judged with the scope that it has in its document", async () => {
  await addPolicy(POLICY);
  const page = `---
title: Help
---
# Help

This page explains logs.
Logs are kept
for 30 days.[^a] Logs are kept for 90 days.[^a]

- You may withdraw within 14 days.[^b]

| Plan | Storage |
| --- | --- |
| Team | 50 GB[^c] |

[^a]: (policy.md): “Logs are kept for 30 days.”
[^b]: Policy (2024) › Rights (policy.md, version 2): “You may withdraw within 14 days.”
[^c]: (policy.md): “Team 50 GB”
`;
  const expected = [
    [6, "no-claim"],
    [7, "quoted"],
    [8, "contradicted", "contradicted"],
    [10, "quoted", "scope"],
    [14, "quoted"],
  ];
  expect(await verified(page)).toEqual(expected);
  expect(await verified(`\ufeff${page.replaceAll("\n", "\r\n")}`)).toEqual(expected);
});

test("an exported article passes, until its source changes under one sentence", async () => {
  const id = await articleToReview(POLICY, "Logs are kept for 30 days.[@1]\n\nFiles are encrypted.[@2]");
  const page = footnotedMarkdown(await loadArticle(id));
  const line = page.split("\n").findIndex((text) => text.startsWith("Logs are kept")) + 1;
  expect(await verified(page)).toEqual([
    [line, "quoted"],
    [line + 2, "quoted"],
  ]);
  await addPolicy(POLICY.replace("30 days", "7 days"));
  expect(await verified(page)).toEqual([
    [line, "contradicted", "stale", "contradicted"],
    [line + 2, "quoted"],
  ]);
});

test("a sentence without a footnote is searched for, but never in its own page", async () => {
  await addPolicy(POLICY);
  expect(await verified("<p>Logs are kept for 30 days.</p>\n<p>Logs are kept for 60 days.</p>", "page.html")).toEqual([
    [1, "quoted"],
    [2, "contradicted", "contradicted"],
  ]);
  expect((await verified(POLICY)).map(([, verdict]) => verdict)).not.toContain("quoted");
});

test("the command cannot pass on nothing, and exits 1 for a flag", async () => {
  const folder = join(dataFolder(), "docs");
  mkdirSync(folder);
  const run = () => runCli(dataFolder(), ["verify", folder, "--json"], { env: OFFLINE() });
  await ensureCollection("default");
  expect(await run()).toMatchObject({ status: 1, stderr: expect.stringContaining("is empty") });
  await addPolicy(POLICY);
  expect(await run()).toMatchObject({ status: 1, stderr: expect.stringContaining("no page") });
  writeFileSync(
    join(folder, "logs.md"),
    "# Logs\n\nLogs are kept for 9 days.[^1]\n\n[^1]: (policy.md): “kept for 30 days”\n",
  );
  const { status, stdout } = await run();
  expect([status, JSON.parse(stdout)]).toEqual([
    1,
    {
      file: join(folder, "logs.md"),
      line: 3,
      text: "Logs are kept for 9 days.",
      verdict: "contradicted",
      flagged: true,
      reason: "It says “9 days”, but the source says “30 days”.",
      evidence: [{ origin: "policy.md", quote: "Logs are kept for 30 days.", place: "Logs" }],
      key: expect.any(String),
      dismissed: false,
    },
  ]);
});

test("each text is found on its own line, whatever markup lies between its words", () => {
  const sentence = fc.array(fc.constantFrom("the", "plan", "is", "free", "30", "日", "größe"), {
    minLength: 1,
    maxLength: 8,
  });
  const markup = fc.constantFrom(" ", " **", "](https://example.com/a) ", " <b>", " `");
  fc.assert(
    fc.property(fc.array(fc.tuple(sentence, markup), { maxLength: 8 }), (lines) => {
      const source = lines.map(([words, between]) => words.join(between)).join("\n");
      const locate = locator(source);
      for (const [index, [words]] of lines.entries())
        expect(source.slice(0, locate(words.join(" "))).split("\n")).toHaveLength(index + 1);
    }),
  );
});
