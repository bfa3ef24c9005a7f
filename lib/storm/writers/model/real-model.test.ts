import { expect, it } from "vitest";
import { modelRun } from "#e2e/harness/model-run";
import { evidenceOf } from "#lib/domain/article/article";
import { claimsOf } from "#lib/domain/article/body";
import { SAMPLE_TOPICS } from "#lib/library/sample";
import { saveModels, verifyModels } from "#lib/models/chat/settings";

// docs/models.md says how to start a server for this.
const { REAL_MODEL_URL: baseUrl, REAL_MODEL: model = "local" } = process.env;
const HOUR = 3_600_000;

it("a real model writes an article with a whole trail, or pauses and says why", { timeout: HOUR }, async ({ skip }) => {
  if (!baseUrl) return skip("set REAL_MODEL_URL to a running model server");
  const tier = { baseUrl, model, idleSeconds: 1800 };
  await saveModels({ fast: tier, strong: tier });
  await verifyModels();

  const { run, article, usage } = await modelRun({
    topic: SAMPLE_TOPICS[0] ?? "",
    perspectives: 1,
    turns: 1,
    topK: 2,
    words: 300,
  });
  if (!article)
    return expect(run).toMatchObject({ status: "paused", message: expect.stringMatching(/unusable twice/) });

  const evidence = evidenceOf(article.research);
  const claims = claimsOf(article.sections);
  console.info(`${claims.length} sentences, ${article.heldBack.length} held back`, usage);
  expect(claims.length).toBeGreaterThan(0);
  for (const { sentence } of claims) {
    expect(sentence.factIds.length).toBeGreaterThan(0);
    expect(sentence.factIds.filter((id) => !evidence.has(id))).toEqual([]);
  }
  for (const { fact, passage } of evidence.values()) expect(passage.text.slice(fact.start, fact.end)).toBe(fact.quote);
});
