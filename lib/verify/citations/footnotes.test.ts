import { join } from "node:path";
import { beforeEach, expect, test, vi } from "vitest";
import { loadArticle } from "#db/articles/articles";
import { dataFolder } from "#db/folders";
import { ensureCollection } from "#db/library/collections";
import { loadDocument } from "#db/library/documents";
import { addPolicy, articleToReview } from "#e2e/harness/article-to-review";
import { footnotedMarkdown } from "#lib/export/markdown";
import { storePage } from "#lib/library/store-page";
import { verifyFiles } from "../verify-files";
import { withoutCitations } from "./footnotes";

beforeEach(() => {
  vi.stubEnv("HF_HUB_OFFLINE", "1");
  vi.stubEnv("STORMDESK_MODELS", join(dataFolder(), "models"));
  return () => vi.unstubAllEnvs();
});

const POLICY = "# Policy\n\n## Logs (all)\n\nLogs are kept for 30 days.\n\n## Trials\n\nLogs are kept for 7 days.";

async function verified(text) {
  const files = [{ name: "page.md", load: async () => Buffer.from(text) }];
  const results = await Array.fromAsync(verifyFiles(files, await ensureCollection("default")));
  return results.map(({ sentence: { flags, evidence } }) => [
    evidence[0]?.passage.document.origin,
    ...flags.map(({ kind }) => kind),
  ]);
}

test("a compact footnote is held to the section that it names", async () => {
  const page = footnotedMarkdown(
    await loadArticle(await articleToReview(POLICY, "Logs are kept for 30 days.[@1]")),
    "compact",
  );
  expect(await verified(page)).toEqual([["policy.md"]]);
  expect(await verified(page.replace("30 days", "7 days"))).toEqual([["policy.md", "contradicted"]]);
  await addPolicy(POLICY.replace("Logs (all)", "Retention"));
  expect(await verified(page)).toEqual([["policy.md"]]);
});

test.each(["full", "compact"])("a Wikipedia page is found by the link of its %s reference", async (style) => {
  const article = await loadArticle(await articleToReview(POLICY, "Logs are kept for 30 days.[@1]"));
  const origin = "https://en.wikipedia.org/wiki/Log_(computing)";
  const bytes = Buffer.from("<h2>Logs (all)</h2><p>Logs are kept for 30 days.</p>");
  const stored = { origin, url: `${origin}?oldid=12`, title: "Log (computing)", bytes, contentType: "text/html" };
  const { id } = await storePage({ source: "wikipedia", ...stored });
  for (const passage of article.research.passages) passage.document = await loadDocument(id);
  expect(await verified(footnotedMarkdown(article, style))).toEqual([[origin]]);
});

test.each([
  ["status/", "status"],
  ["caf%C3%A9/hours", "café/hours"],
  ["", "index"],
])("a compact footnote to the site's page /help/%s is a citation", (path, origin) => {
  const { text, cited } = withoutCitations(
    `It is up.[^1]\n\n[^1]: [Help](https://example.com/help/${path}) (${origin})`,
  );
  expect(text.trim()).toBe("It is up.");
  expect(cited).toEqual([{ at: 9, citation: { origin, quote: null, headings: [] } }]);
});

test.each(["Prices may differ (by region)", "See [the guide](guide.md)", "[A study](https://example.com/a) (2020)"])(
  "“%s” is a note, and stays",
  (note) => {
    const page = `It is cheap.[^1]\n\n[^1]: ${note}`;
    expect(withoutCitations(page)).toEqual({ text: page, cited: [] });
  },
);
