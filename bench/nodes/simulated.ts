// Compute nodes that sleep in place of running a model: simulated.ts NODES SHARE_OF_THE_TIME. The rest of a node is real.
import { setTimeout as sleep } from "node:timers/promises";
import { crc32 } from "node:zlib";
import { CHECKERS } from "#lib/models/entailment/entailment";
import type { ModelInput } from "#lib/models/local/local-model";
import { queueAddress } from "#lib/models/queue/address";
import { joinQueue } from "#lib/models/queue/node";
import { modelService } from "#lib/models/queue/services";
import { ENGLISH } from "#lib/search/encoders";

const WIDTH = 384;

/** Texts that share words are near, so that search finds what a real encoder would. */
function embedding(input: ModelInput): Float32Array {
  const vector = new Float32Array(WIDTH);
  for (const word of String(input).toLowerCase().match(/\w+/g) ?? []) vector[crc32(word) % WIDTH] = 1;
  const length = Math.hypot(...vector) || 1;
  return vector.map((value) => value / length);
}

/** Of ten pairs, the quick model is sure of eight, in doubt about one, and denies one. */
const quickLogits = (input: ModelInput) => Float32Array.of([-6, 0][crc32(String(input)) % 10] ?? 6, 0);

/** Milliseconds an input, about what two cores take. */
const MODELS = {
  [ENGLISH.repository]: { time: (input: ModelInput) => 2 + input.length / 50, output: embedding },
  [CHECKERS.quick]: { time: () => 60, output: quickLogits },
  [CHECKERS.large]: { time: () => 200, output: () => Float32Array.of(4, 0, -4) },
};

async function startNode(share: number) {
  const node = await joinQueue(queueAddress(), () => {});
  // A node's models share its cores, so it works on one thing at a time.
  let busyUntil = 0;
  for (const [repository, { time, output }] of Object.entries(MODELS)) {
    const service = modelService(repository, async (_, inputs) => {
      const needed = inputs.reduce((sum, input) => sum + time(input) * share, 0);
      busyUntil = Math.max(busyUntil, performance.now()) + needed;
      const [outputs, done] = [inputs.map(output), busyUntil];
      if (needed) await sleep(Math.max(0, done - performance.now()));
      return outputs;
    });
    await node.serve(service);
  }
  return node;
}

const [count = 1, share = 1] = process.argv.slice(2).map(Number);
const nodes = await Promise.all(Array.from({ length: count }, () => startNode(share)));
process.on("disconnect", () => Promise.all(nodes.map((node) => node.stop())).finally(() => process.exit()));
process.send?.("ready");
