import { join } from "node:path";
import { beforeEach, expect, onTestFinished, test, vi } from "vitest";
import { loadArticle } from "#db/articles/articles";
import { dataFolder } from "#db/folders";
import { ensureCollection } from "#db/library/collections";
import { retireDocuments } from "#db/library/document-versions";
import { claimRun, createLeasedRun, loadRun } from "#db/runs/runs";
import { FAKE_SEARCH_KEY, startFakeSearch, startFakeSite } from "#e2e/fakes/search-services";
import { startFakeWikipedia } from "#e2e/fakes/wikipedia";
import { addPolicy, articleToReview } from "#e2e/harness/article-to-review";
import { claimsOf } from "#lib/domain/article/body";
import { type BriefInput, briefSchema } from "#lib/domain/run/brief";
import type { Run } from "#lib/domain/run/run";
import { saveWebSettings } from "#lib/http/web-settings";
import { addFile } from "#lib/library/add-file";
import { addOffer, offersOf } from "#lib/staleness/new-facts";
import { staleSentences } from "#lib/staleness/staleness";
import { executeRun } from "../execute";
import { queueTask } from "../queue";

beforeEach(() => {
  vi.stubEnv("HF_HUB_OFFLINE", "1");
  vi.stubEnv("STORMDESK_MODELS", join(dataFolder(), "models"));
});

async function perform(articleId: string, kind: "refresh" | "refetch" = "refresh"): Promise<string | null> {
  const { id } = await queueTask(articleId, { kind }, { author: "Writer" });
  await executeRun((await claimRun()) as Run);
  const { status, message } = await loadRun(id);
  expect([status, message]).toEqual(["done", expect.any(String)]);
  return message;
}

async function write(brief: BriefInput): Promise<string> {
  const run = await createLeasedRun({ task: { kind: "article" }, brief: briefSchema.parse(brief), author: "Writer" });
  await executeRun(run);
  return run.articleId;
}

const sentencesOf = async (id: string) => claimsOf((await loadArticle(id)).sections).map(({ sentence }) => sentence);
const textsOf = async (id: string) => (await sentencesOf(id)).map(({ text }) => text);

const POLICY = "# Policy\n\n## Files\n\nYou can export files. We delete files after 30 days. Restores are free.";

test("re-grounds just the stale sentences, so the others keep their ids and with them their decisions", async () => {
  const id = await articleToReview(
    POLICY,
    "Take your files along.[@1] We delete files after 30 days.[@2] Files last 30 days.[@2]\n\n## Restores\n\nRestores are free.[@3]",
  );
  const [edited] = await sentencesOf(id);
  await addPolicy(POLICY.replace("30", "45").replace(" Restores are free.", ""));
  expect(await perform(id)).toContain("Updated 3 stale sentences");

  const { number, heldBack, findings, sections } = await loadArticle(id);
  const [kept, mended, ...rest] = await sentencesOf(id);
  expect([number, kept, mended?.text, rest, sections.length]).toEqual([
    2,
    edited,
    "We delete files after 45 days.",
    [],
    1,
  ]);
  expect(findings[mended?.id ?? ""]?.verdict).toBe("quoted");
  expect(heldBack.map(({ text }) => text)).toEqual(["Files last 30 days.", "Restores are free."]);
  expect(await staleSentences(id)).toEqual([]);
  expect(await perform(id)).toContain("No sentence was stale");
  expect((await loadArticle(id)).number).toBe(2);
});

test("keeps a person's wording under a new heading, and flags the scope that it now lacks", async () => {
  const id = await articleToReview(POLICY, "Files last 30 days.[@2]");
  await addPolicy(POLICY.replace("## Files", "## For trial accounts"));
  await perform(id);
  const [sentence] = await sentencesOf(id);
  expect([sentence?.text, await staleSentences(id)]).toEqual(["Files last 30 days.", []]);
  expect((await loadArticle(id)).findings[sentence?.id ?? ""]?.lostScope).toContain("For trial accounts");
});

test("follows a file that was renamed", async () => {
  const id = await articleToReview(POLICY, "Restores are free.[@3]");
  await retireDocuments([await addPolicy(POLICY)]);
  await addFile({
    collectionId: (await ensureCollection("default")).id,
    origin: "files.md",
    bytes: Buffer.from(POLICY),
  });
  await perform(id);
  expect([await textsOf(id), await staleSentences(id)]).toEqual([["Restores are free."], []]);
});

test("takes in a procedure's new step, and a table's new value", async () => {
  const table = "| Plan | Storage |\n| --- | --- |\n| Free | 1 GB |\n| Team | 50 GB |";
  const source = `# Policy\n\n## Closing\n\n1. Open Settings.\n2. Choose Close.\n\n## Plans\n\n${table}`;
  const id = await articleToReview(
    source,
    `## Closing\n\n1. Open Settings.[@1]\n2. Choose Close.[@2]\n\n## Plans\n\n${table.replace("1 GB", "1 GB [@3]").replace("50 GB", "50 GB [@4]")}`,
  );
  await addPolicy(source.replace("2. Choose", "2. Export your files.\n3. Choose").replace("50", "80"));
  await perform(id);
  expect(await textsOf(id)).toEqual([
    "Open Settings.",
    "Export your files.",
    "Choose Close.",
    "Free | 1 GB",
    "Team | 80 GB",
  ]);
  expect((await loadArticle(id)).sections.flatMap(({ blocks }) => blocks.map(({ kind }) => kind))).toEqual([
    "step",
    "step",
    "step",
    "row",
  ]);
});

test("offers a fact that is new, once, and adds it on request", async () => {
  const refunds = "# Refunds\n\nA refund is paid to the card that was charged. A refund takes 5 days to arrive.";
  const added = "A refund of an annual plan is prorated by month.";
  await addPolicy(refunds);
  const id = await write({ topic: "Refunds", collectionIds: [(await ensureCollection("default")).id] });
  await addPolicy(`${refunds} ${added}`);
  expect([await perform(id), await perform(id)]).toEqual([
    expect.stringContaining("1 new fact."),
    expect.stringContaining("no new facts"),
  ]);

  const facts = (await offersOf(await loadArticle(id))).flatMap(({ evidence }) => evidence.map(({ fact }) => fact));
  expect(facts.map(({ quote }) => quote)).toEqual([added]);
  await addOffer({ articleId: id, revision: 1, factId: facts[0]?.id ?? "", sectionIndex: 0, author: "Writer" });
  expect(await textsOf(id)).toContain(added);
  expect(await offersOf(await loadArticle(id))).toEqual([]);
});

test("an offer goes when its source changes, and stays when only the rest of the page does", async () => {
  const refunds = "# Refunds\n\nA refund is paid to the card that was charged. A refund takes 5 days to arrive.";
  const added = "A refund of an annual plan is prorated by month.";
  await addPolicy(refunds);
  const id = await write({ topic: "Refunds", collectionIds: [(await ensureCollection("default")).id] });
  await addPolicy(`${refunds} ${added}`);
  await perform(id);
  await addPolicy(`${refunds} ${added}\n\n## Other\n\nHello.`);
  expect(await offersOf(await loadArticle(id))).toHaveLength(1);
  await addPolicy(`${refunds} ${added.replace("month", "day")}`);
  expect(await offersOf(await loadArticle(id))).toEqual([]);
});

test("a second click joins the update that is under way", async () => {
  const id = await articleToReview(POLICY, "Restores are free.[@3]");
  const click = () => queueTask(id, { kind: "refresh" }, { author: "Writer" });
  expect((await click()).id).toBe((await click()).id);
});

test("fetches web pages and Wikipedia again; a changed one goes stale, and an unreachable one does not", async () => {
  const pages: Record<string, string> = {
    "/tides": "<title>Tide tables</title><p>High tides come every 12 hours on most coasts.</p>",
  };
  const tide = { title: "Tides", html: "<p>Spring tides follow the full Moon by 2 days.</p>" };
  const site = await startFakeSite(pages);
  const [search, wiki] = [
    await startFakeSearch("brave", () => [`${site.url}/tides`]),
    await startFakeWikipedia([tide]),
  ];
  for (const server of [site, search, wiki]) onTestFinished(server.close);
  const service = { service: "brave", address: search.url, key: FAKE_SEARCH_KEY, perMinute: 6000 } as const;
  await saveWebSettings({ ...service, wikipediaAddress: wiki.address, privateHosts: [site.host] });
  const id = await write({ topic: "Tides", web: true, wikipedia: true, perspectives: 0, turns: 1 });
  const changes = async () => [...new Set((await staleSentences(id)).map(({ newQuote }) => newQuote))].sort();

  const original = pages["/tides"] ?? "";
  pages["/tides"] = "";
  expect([await perform(id, "refetch"), await changes()]).toEqual([expect.stringMatching(/0 had changed.*404/), []]);
  pages["/tides"] = original.replace("12", "13");
  tide.html = tide.html.replace("2 days", "3 days");
  expect(await perform(id, "refetch")).toContain("2 had changed");
  expect(await changes()).toEqual([
    "High tides come every 13 hours on most coasts.",
    "Spring tides follow the full Moon by 3 days.",
  ]);
});
