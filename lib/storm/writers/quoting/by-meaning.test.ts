import { expect, it } from "vitest";
import { modelRun } from "#e2e/harness/model-run";
import { withModel } from "#e2e/harness/shelf";
import { proseMarkdown } from "#lib/domain/prose/prose-markdown";
import { ENGLISH } from "#lib/search/encoders";

withModel(ENGLISH);

it("finds a rule that hardly shares a word with the topic, and quotes it with its condition", async () => {
  const { article } = await modelRun({ topic: "What happens to your account when you cancel", writer: "quoting" });
  expect(proseMarkdown(article?.sections ?? [])).toMatch(/within 30 days of purchase.*100 GB/);
});

it.each([
  "Slow returns are a frustrating experience.",
  "Good returns ought to feel like a sunny afternoon in the park.",
])("opens with the answer and leaves rhetoric out: %s", async (rhetoric) => {
  const page = `# Returns

${rhetoric} If an order disappoints you, send it back within 30 days and we refund the return in full.

## Postage

We pay the postage for a return. A return label is valid for 14 days.`;
  const { article } = await modelRun({ topic: "Returns", writer: "quoting", words: 200 }, { "returns.md": page });
  const text = proseMarkdown(article?.sections ?? []);
  expect(text).toMatch(/^If an order disappoints you/);
  expect(text).not.toContain(rhetoric);
});
