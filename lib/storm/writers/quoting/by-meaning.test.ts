import { expect, it } from "vitest";
import { modelRun } from "#e2e/harness/model-run";
import { withModel } from "#e2e/harness/shelf";
import { proseMarkdown } from "#lib/domain/prose/prose-markdown";
import { ENGLISH } from "#lib/search/encoders";
import { RERANKER } from "#lib/search/rerank";

withModel(ENGLISH);
withModel(RERANKER);

it("finds a rule that hardly shares a word with the topic, and quotes it with its condition", async () => {
  const { article } = await modelRun({ topic: "What happens to your account when you cancel", writer: "quoting" });
  expect(proseMarkdown(article?.sections ?? [])).toMatch(/within 30 days of purchase.*100 GB/);
});
