import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { dataFolder } from "#db/folders";
import { runCli } from "#e2e/harness/app";
import { whyNotDownloaded } from "#e2e/harness/shelf";
import { CHECKERS, entailment } from "#lib/models/entailment/entailment";
import { ELEMENT, OnnxGraph } from "#lib/models/entailment/onnx-graph";
import { cachedPath } from "#lib/models/local/download";
import { checkClaims } from "./check-claims";
import { checkersFor } from "./models";
import { premiseFor } from "./premise";

afterEach(() => void vi.unstubAllEnvs());

const evidence = "Only an account owner can cancel the subscription.";
const claim = "Cancelling is reserved for owners.";

function modelFolder(files: Record<string, string | Uint8Array>): string {
  const folder = join(dataFolder(), "checker");
  mkdirSync(folder);
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  vi.stubEnv("STORMDESK_CHECKER", folder);
  return folder;
}

describe("with the model", { timeout: 600_000 }, () => {
  const obstacle = () =>
    whyNotDownloaded(Promise.all([CHECKERS.quick, CHECKERS.large].map((model) => entailment(model, evidence, claim))));

  test("a paraphrase passes, and a distortion is flagged with what it adds", async ({ skip }) => {
    const why = await obstacle();
    if (why) return skip(why);
    const claims = [claim, "Every member can cancel the subscription.", "Invoices arrive by post."];
    expect(await checkClaims(claims.map((text) => ({ claim: text, evidence })))).toMatchObject([
      { verdict: "supported" },
      { verdict: "contradicted", reason: expect.stringContaining("member") },
      { verdict: expect.stringMatching(/unsupported|contradicted/) },
    ]);
  });

  test("our graph gives what PyTorch gives, at distances that share a position too", async ({ skip }) => {
    const model = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli";
    const premise = `Backups are kept in Dublin. ${"The sky is wide and the road is long. ".repeat(30)}`.trim();
    const hypothesis = "Some backups are in Ireland or nearby.";
    const onBytes = entailment(model, premise, hypothesis);
    const why = await whyNotDownloaded(onBytes);
    if (why) return skip(why);
    // Named by its folder, a model runs on its own weights.
    const folder = join(dataFolder(), "exact");
    symlinkSync(cachedPath(model, ""), folder);
    const { entails, contradicts } = await entailment(folder, premise, hypothesis);
    expect([entails, contradicts]).toEqual([expect.closeTo(0.8941, 3), expect.closeTo(0.0115, 3)]);
    expect(Math.abs((await onBytes).entails - entails)).toBeLessThan(0.15);
  });

  test("a named folder may hold an ordinary ONNX model, with its labels in any order", async ({ skip }) => {
    const why = await obstacle();
    if (why) return skip(why);
    const graph = new OnnxGraph();
    graph.input("input_ids", ELEMENT.int64);
    const logits = graph.node("Cast", [graph.integers([0, 5, 0], [1, 3])], { to: ELEMENT.float });
    const id2label = { 0: "ENTAILMENT", 1: "CONTRADICTION", 2: "NEUTRAL" };
    const folder = modelFolder({ "model.onnx": graph.finish(logits), "config.json": JSON.stringify({ id2label }) });
    for (const file of ["tokenizer.json", "tokenizer_config.json"])
      symlinkSync(cachedPath(CHECKERS.quick, file), join(folder, file));
    expect(await checkClaims([{ claim, evidence }])).toMatchObject([{ verdict: "contradicted", score: 0.007 }]);
  });
});

test("without the model the rules still run, and the rest reads unchecked with the cause", async () => {
  vi.stubEnv("HF_HUB_OFFLINE", "1");
  vi.stubEnv("STORMDESK_MODELS", join(dataFolder(), "models"));
  expect(
    await checkClaims([claim, "Only 2 owners can cancel.", evidence].map((text) => ({ claim: text, evidence }))),
  ).toMatchObject([
    { verdict: "unchecked", reason: expect.stringContaining("HF_HUB_OFFLINE") },
    { verdict: "unsupported" },
    { verdict: "quoted" },
  ]);
});

test.each([
  [{}, /has no model.onnx/],
  [{ "model.onnx": "", "config.json": "{}" }, /names no labels/],
  [{ "model.onnx": "", "config.json": '{"id2label": {"0": "positive"}}' }, /no entailment model/],
])("a folder that holds no entailment model is named as the cause: %#", async (files, cause) => {
  modelFolder(files);
  expect(await checkClaims([{ claim, evidence }])).toMatchObject([
    { verdict: "unchecked", reason: expect.stringMatching(cause) },
  ]);
});

test("without a model for its language a claim reads unchecked, but its figures are checked", async () => {
  vi.stubEnv("HF_HUB_OFFLINE", "1");
  vi.stubEnv("STORMDESK_MODELS", join(dataFolder(), "models"));
  const claims = ["データは30日間保持されます。", "データは90日間保持されます。"];
  expect(
    await checkClaims(claims.map((text) => ({ claim: text, evidence: "We keep data for 30 days." }))),
  ).toMatchObject([{ verdict: "unchecked", reason: expect.stringContaining("mDeBERTa") }, { verdict: "contradicted" }]);
});

test("long evidence is cut to the sentences that bear on the claim, wherever they stand", () => {
  const filler = "The weather was mild that year. ".repeat(200);
  const premise = premiseFor(
    "Owners in Dublin can cancel.",
    `${filler}Owners can cancel. ${filler}They are in Dublin.`,
  );
  expect(premise).toBe("Owners can cancel.\nThey are in Dublin.");
});

test("the command answers each line, and names a bad one before it starts", async () => {
  const file = join(dataFolder(), "pairs.jsonl");
  const line = JSON.stringify({ id: 7, claim: evidence, evidence });
  writeFileSync(file, `\ufeff${line}\r\n\r\n`);
  const { stdout } = await runCli(dataFolder(), ["check", file]);
  expect(JSON.parse(stdout)).toEqual({ id: 7, verdict: "quoted", score: 1, reason: expect.any(String) });
  writeFileSync(file, `${line}\n{"id": 8}`);
  expect(await runCli(dataFolder(), ["check", file])).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringContaining("line 2"),
  });
});

test("an English sentence whose small words are Dutch too is not taken for Dutch", () => {
  expect(checkersFor(["We want happy customers.", "Customers matter to us."]).first).toBe(CHECKERS.quick);
});
