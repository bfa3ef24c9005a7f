// How close the checker comes to the bare runtime on the same inputs, and that to the machine's matrix throughput, all
// by CPU time: npm run bench -- check-runtime [--sentences 300]
import type { ChildProcess } from "node:child_process";
import { subscribe } from "node:diagnostics_channel";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { checkClaims } from "#lib/checking/check-claims";
import { CHECKERS, entailment } from "#lib/models/entailment/entailment";
import { ELEMENT, OnnxGraph } from "#lib/models/entailment/onnx-graph";
import { tensorsIn } from "#lib/models/entailment/safetensors";
import { cachedPath } from "#lib/models/local/download";
import type { ModelRequest } from "#lib/models/local/local-model";
import { networkOf } from "#lib/models/local/network";
import { type Feeds, Session } from "#lib/models/local/session";
import { readTokenizer, type Tokens, tokenize } from "#lib/models/local/tokenizer";
import { claimPairs } from "./speed/claim-pairs";
import { sum, usesUnder } from "./speed/measure";

const { values } = parseArgs({ options: { sentences: { type: "string", default: "300" } } });

async function cpuOf(work: () => Promise<unknown>): Promise<number> {
  const used = () => sum(usesUnder(process.pid).map(({ cpu }) => cpu));
  const before = used();
  await work();
  return used() - before;
}

/** The runtime's product of bytes by itself, on one of the checker's matrices, which stays in the cache. Operations a second. */
async function matrixThroughput(session: Session): Promise<number> {
  const [rows, repeats] = [256, 1000];
  const tensors = tensorsIn(cachedPath(CHECKERS.quick, "model.safetensors.prepared"));
  const matrix = tensors.get("deberta.encoder.layer.0.intermediate.dense.weight");
  if (!matrix) throw new Error("The quick model has no rounded weights.");
  const [inputs = 0, outputs = 0] = matrix.shape;
  const graph = new OnnxGraph();
  const bytes = graph.node("Cast", [graph.input("rows", ELEMENT.float)], { to: ELEMENT.uint8 });
  const products = graph.node("MatMulInteger", [bytes, graph.stored(matrix)]);
  const output = graph.node("Cast", [graph.node("Gather", [products, graph.integers([0])])], { to: ELEMENT.float });
  await session.load(graph.finish(output), cachedPath(CHECKERS.quick, ""), 1);
  const feeds = { rows: { data: new Float32Array(rows * inputs).map((_, at) => at % 251), dims: [rows, inputs] } };
  const seconds = await cpuOf(async () => {
    for (let repeat = 0; repeat < repeats; repeat++) await session.run(feeds);
  });
  return (2 * rows * inputs * outputs * repeats) / seconds;
}

/** The same inputs again, made into batches beforehand. `operations` are those of the products of bytes. */
async function replay(session: Session, sent: ModelRequest[]): Promise<{ seconds: number; operations: number }> {
  const { folder, model } = sent[0] as ModelRequest;
  const [network, tokenizer] = [await networkOf(folder, model, session), readTokenizer(folder)];
  const inputs = sent.flatMap(({ inputs }) => inputs.map((input) => tokenize(tokenizer, input, model.maxTokens)));
  const lengthOf = (some: Tokens[]) => sum(some.map(({ ids }) => ids.length));
  const batches: Tokens[][] = [];
  for (const input of inputs) {
    const last = batches.at(-1);
    if (last && lengthOf(last) < network.batchTokens) last.push(input);
    else batches.push([input]);
  }
  const feeds: Feeds[] = batches.map(network.feeds);
  await session.load(network.graph, network.folder, 1);
  const seconds = await cpuOf(async () => {
    for (const batch of feeds) await session.run(batch);
  });
  const { hidden_size: width, num_hidden_layers: layers } = JSON.parse(
    readFileSync(join(folder, "config.json"), "utf8"),
  );
  // A layer has 12 squares of weights. The last applies 10 of them to the first token only.
  const operations = 2 * width ** 2 * (lengthOf(inputs) * (12 * layers - 10) + 10 * inputs.length);
  console.log(`${model.repository}: ${inputs.length} pairs, ${lengthOf(inputs)} tokens, ${seconds.toFixed(1)} s bare`);
  return { seconds, operations };
}

const pairs = await claimPairs(Number(values.sentences));
const requests: ModelRequest[] = [];
subscribe("child_process", (message) => {
  const child = (message as { process: ChildProcess }).process;
  child.once("spawn", () => {
    const send = child.send.bind(child);
    child.send = (request: ModelRequest) => requests.push(request) > 0 && send(request);
  });
});
for (const model of [CHECKERS.quick, CHECKERS.large]) await entailment(model, "It rains.", "It is wet.");
requests.length = 0;

const whole = await cpuOf(() => checkClaims(pairs));
const session = new Session();
const replays = [];
for (const sent of Map.groupBy(requests, ({ folder }) => folder).values()) replays.push(await replay(session, sent));
const bare = sum(replays.map(({ seconds }) => seconds));
const [reached, most] = [sum(replays.map(({ operations }) => operations)) / bare, await matrixThroughput(session)];
await session.close();

const percent = (share: number) => `${Math.round(100 * share)}%`;
console.log(
  `The checker takes ${whole.toFixed(1)} s for ${pairs.length} sentences: ${percent(bare / whole)} of the bare speed`,
);
console.log(
  `The bare runtime makes ${Math.round(reached / 1e9)} billion operations a second and core: ${percent(reached / most)} of the ${Math.round(most / 1e9)} of a product alone`,
);
