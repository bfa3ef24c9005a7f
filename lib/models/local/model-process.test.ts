import { readFileSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { Tokenizer } from "@huggingface/tokenizers";
import fc from "fast-check";
import { expect, test } from "vitest";
import { whyNotDownloaded } from "#e2e/harness/shelf";
import { CHECKERS, entailment } from "../entailment/entailment";
import { cachedPath } from "./download";
import { runModel } from "./local-model";
import { readTokenizer } from "./tokenizer";

const QUICK = { repository: CHECKERS.quick, file: "model.safetensors", maxTokens: 512, output: "logits" };
const obstacle = () => whyNotDownloaded(entailment(CHECKERS.quick, "It rains.", "It is wet."));

test("an output is the same to the last bit, alone and in any batch", async ({ skip }) => {
  const why = await obstacle();
  if (why) return skip(why);
  const pairs = [0, 1, 17, 2, 5].map((repeats) => ["The road is long and wide. ".repeat(repeats), `Road ${repeats}.`]);
  const alone = [];
  for (const pair of pairs) alone.push(...(await runModel(QUICK, [pair])));
  expect(new Set(alone.map(String)).size).toBe(pairs.length);
  expect(await runModel(QUICK, pairs)).toEqual(alone);
  const ofSeveralJobs = await Promise.all(pairs.toReversed().map((pair) => runModel(QUICK, [pair])));
  expect(ofSeveralJobs.flat().reverse()).toEqual(alone);
});

test("work goes on after the model's process is killed", async ({ skip }) => {
  const why = await obstacle();
  if (why) return skip(why);
  const pairs = Array.from({ length: 40 }, (_, at) => ["The road is long and wide.", `Road ${at}.`]);
  const undisturbed = await runModel(QUICK, pairs);
  const { child, waiting } = globalThis.stormdeskModels.get(cachedPath(CHECKERS.quick, ""));
  const disturbed = runModel(QUICK, pairs);
  while (!waiting.size) await setImmediate();
  child.kill("SIGKILL");
  expect(await disturbed).toEqual(undisturbed);
});

test("our Unigram tokenizer cuts any text as the library's does", async ({ skip }) => {
  const why = await obstacle();
  if (why) return skip(why);
  const read = (file) => JSON.parse(readFileSync(cachedPath(CHECKERS.quick, file), "utf8"));
  const theirs = new Tokenizer(read("tokenizer.json"), read("tokenizer_config.json"));
  const ours = readTokenizer(cachedPath(CHECKERS.quick, ""));
  const odd = fc.constantFrom(" ", "\n", "[SEP]", "1000000", "数据", "𠮷😀", "Größe", "....");
  const part = fc.oneof(fc.lorem(), fc.string(), fc.string({ unit: "grapheme" }), odd);
  fc.assert(
    fc.property(fc.array(part), (parts) => {
      expect(ours.encode(parts.join("")).ids).toEqual(theirs.encode(parts.join("")).ids);
    }),
    { seed: 1, numRuns: 100 },
  );
});
