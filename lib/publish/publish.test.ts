import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, expect, test, vi } from "vitest";
import { loadArticle } from "#db/articles/articles";
import { closeDatabase } from "#db/client";
import { dataFolder } from "#db/folders";
import { runCli } from "#e2e/harness/app";
import { addPolicy, articleToReview } from "#e2e/harness/article-to-review";
import { COMMAND_LINE } from "#lib/domain/accounts/access";
import { pageFilesAt } from "#lib/gate/page-files";
import { addPaths } from "#lib/library/add-paths";
import { page } from "#lib/operations/exports";
import { decide } from "#lib/operations/review";
import { pages } from "#lib/operations/verify";
import { siteOnDisk } from "./site-on-disk";
import { writePublication } from "./write-publication";

const OFFLINE = () => ({ HF_HUB_OFFLINE: "1", STORMDESK_MODELS: join(dataFolder(), "models") });
const inRepository = (...names) => join(dataFolder(), "repository", ...names);
const file = () => inRepository("docs", "logs.md");
const read = (path = file()) => readFileSync(path, "utf8");
const edit = (from, to) => writeFileSync(file(), read().replace(from, to));
const lineOf = (words) =>
  read()
    .split("\n")
    .findIndex((line) => line.includes(words)) + 1;

beforeEach(() => {
  for (const [name, value] of Object.entries(OFFLINE())) vi.stubEnv(name, value);
  return () => vi.unstubAllEnvs();
});

const POLICY = `# Policy

## Logs

Logs are kept for 30 days. Names take the form {team}-log.

Exports are free of charge.

\`\`\`sh
logs export --all
\`\`\`

## Refunds

These are never refunded:

- Domain names
`;
const ARTICLE = `Logs are kept for 30 days.[@1] Names take the form {team}-log.[@2]

## Exports

Exports are free of charge.[@3]

\`\`\`sh
logs export --all
\`\`\`

[@4]

These are never refunded:[@5]

- Domain names[@6]`;

async function publish(articleId, force = false) {
  const publication = await page(COMMAND_LINE, { articleId, site: siteOnDisk(file(), "mkdocs") });
  await writePublication(file(), publication, force);
}

/** Each flagged sentence's line, and its first flag. */
async function flags() {
  const results = await Array.fromAsync(
    await pages(COMMAND_LINE, { pages: await pageFilesAt([inRepository("docs")]) }),
  );
  return results.flatMap(({ sentence, unreadable }) =>
    unreadable ? [unreadable] : sentence?.flags.length ? [[sentence.line, sentence.flags[0].reason]] : [],
  );
}

test("a published page passes in a fresh data folder, and fails on one line once its source changes", async () => {
  const id = await articleToReview(POLICY, ARTICLE);
  expect(await runCli(dataFolder(), ["publish", id, "--to", file(), "--for", "docusaurus"])).toMatchObject({
    status: 0,
  });
  const fresh = join(dataFolder(), "fresh");
  const [docs, source] = [inRepository("docs"), inRepository("policy.md")];
  const place = `${file()}:${lineOf("Names take")}`;
  closeDatabase();
  vi.stubEnv("STORMDESK_DATA", fresh);
  async function add(policy) {
    writeFileSync(source, policy);
    await addPaths([source], { collection: "default" });
  }
  await add(POLICY);
  const results = await Array.fromAsync(await pages(COMMAND_LINE, { pages: await pageFilesAt([docs]) }));
  expect(results.at(-1).summary).toMatchObject({ passed: true, sentences: 6 });
  await add(POLICY.replace("{team}", "{user}"));
  const { status, stdout } = await runCli(fresh, ["verify", docs], { env: OFFLINE() });
  expect([status, stdout.match(/^\S.*/gm)]).toEqual([1, [`${place}: Names take the form {team}-log.`]]);
  expect(stdout).toContain("It now says “Names take the form {user}-log”");
});

test.each([
  ["gains a condition", "30 days.", "30 days, except on trials.", "Logs are", "no longer says"],
  ["changes its code", "--all", "-all", "logs export", "no longer says"],
  ["moves an item", "- Domain names", "- Gifts\n\nThese are refunded:\n\n- Domain names", "Domain", "now stands under"],
  ["adds an exception", "of charge.", "of charge. This does not apply to trials.", "Exports are", "Beside its quote"],
])("a source that %s flags that sentence alone", async (_, from, to, sentence, reason) => {
  await publish(await articleToReview(POLICY, ARTICLE));
  await addPolicy(POLICY.replace(from, to));
  expect(await flags()).toEqual([[lineOf(sentence), expect.stringContaining(reason)]]);
});

test("formatting flags nothing, a false edit does, and an edit that follows the source mends it", async () => {
  await publish(await articleToReview(POLICY, ARTICLE));
  await addPolicy(POLICY.replace("kept for", "**kept**\nfor"));
  edit("Logs are kept", "\nLogs are\n*kept*");
  expect(await flags()).toEqual([]);
  edit("30 days", "60 days");
  expect(await flags()).toEqual([[lineOf("Logs are"), "It says “60 days”, but the source says “30 days”."]]);
  await addPolicy(POLICY.replace("30 days", "60 days"));
  expect(await flags()).toEqual([]);
});

test("what a reviewer accepted passes until its source changes", async () => {
  const articleId = await articleToReview(POLICY, "Logs are kept for 4 weeks.[@1]");
  await publish(articleId);
  expect(await flags()).toHaveLength(1);
  const sentenceId = (await loadArticle(articleId)).sections[0].blocks[0].sentences[0].id;
  await decide(COMMAND_LINE, { articleId, decision: { sentenceId, choice: "accepted", seen: ["unchecked"] } });
  await publish(articleId);
  expect(await flags()).toEqual([]);
  await addPolicy(POLICY.replace("30 days", "3 days"));
  expect(await flags()).toHaveLength(1);
});

test("a damaged citations file fails its page", async () => {
  await publish(await articleToReview(POLICY, ARTICLE));
  writeFileSync(inRepository("docs", ".logs.md.citations.yml"), "<<<<<<< HEAD\n");
  expect(await flags()).toEqual([expect.stringContaining(".logs.md.citations.yml cannot be read")]);
});

test("publishing again gives the same files, keeps front matter, and replaces no one's text unasked", async () => {
  const id = await articleToReview(POLICY, ARTICLE);
  mkdirSync(inRepository("docs"), { recursive: true });
  writeFileSync(file(), "# Logs\n\nOur own page.\n");
  await expect(publish(id)).rejects.toThrow("no citations file says that it was published");
  await publish(id, true);

  edit(/title: .*/, "title: Our logs # short\ntags: [a,  b]");
  const both = () => [read(), read(inRepository("docs", ".logs.md.citations.yml"))];
  const before = both();
  edit(/\n/g, "\r\n");
  await publish(id);
  expect(both()).toEqual(before);
  await expect(publish(await articleToReview(POLICY, "Exports are free.[@3]"))).rejects.toThrow(
    "holds another article",
  );

  edit("30 days", "a month");
  await expect(publish(id)).rejects.toThrow("has been edited");
  expect(read()).toContain("a month");
  await publish(id, true);
  expect(read()).toMatch(/title: "Cancelling".*tags:.*30 days/s);
});

test("a site's folder of pages is found by its settings", () => {
  mkdirSync(inRepository("web", "static"), { recursive: true });
  writeFileSync(
    inRepository("mkdocs.yml"),
    "docs_dir: 'pages' # here\nmarkdown_extensions:\n  # - sane_lists\n  - toc\n",
  );
  writeFileSync(inRepository("web", "docusaurus.config.ts"), "");
  writeFileSync(inRepository("web", "static", "a.png"), "");
  const mkdocs = siteOnDisk(inRepository("pages", "a", "b.md"), "mkdocs");
  expect([mkdocs.page, mkdocs.extensions.has("toc"), mkdocs.extensions.has("sane_lists")]).toEqual([
    "a/b.md",
    true,
    false,
  ]);
  const docusaurus = siteOnDisk(inRepository("web", "guides", "a", "b.md"), "docusaurus");
  expect([docusaurus.page, docusaurus.serves("/a.png"), docusaurus.serves("/b.png")]).toEqual(["a/b.md", true, false]);
});
