import { readFileSync, realpathSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { debertaConstants, debertaGraph, WORD_EMBEDDINGS } from "../entailment/deberta";
import { preparedWeights } from "../entailment/prepared-weights";
import { readFloats, tensorsIn } from "../entailment/safetensors";
import { ROBERTA_WORDS, robertaGraph } from "../reading/roberta";
import { bucketOf, T5_DISTANCES, T5_WORDS, t5Graph } from "../reading/t5";
import type { LocalModel } from "./local-model";
import type { Feeds, Output, Session } from "./session";
import type { Tokens } from "./tokenizer";

/** A model as the runtime takes it. */
export type Network = {
  graph: string | Uint8Array;
  /** Holds the files that the graph points into. */
  folder: string;
  /** About what a session of it takes in memory. */
  bytes: number;
  /** A batch takes further inputs until it has this many tokens. */
  batchTokens: number;
  feeds(batch: Tokens[]): Feeds;
  /** One for each input of the batch. */
  outputs(output: Output, batch: Tokens[]): Float32Array[];
};

const integers = (values: number[], dims: number[]) => ({ data: BigInt64Array.from(values, BigInt), dims });

function meanAtUnitLength(states: Float32Array, width: number): Float32Array {
  const sum = new Float32Array(width);
  for (let from = 0; from < states.length; from += width) {
    for (let at = 0; at < width; at++) sum[at] = (sum[at] as number) + (states[from + at] as number);
  }
  const length = Math.hypot(...sum) || 1;
  return sum.map((value) => value / length);
}

/** One input at a time: a publisher's quantised graph has one scale for a batch, so neighbours would change a result. */
function onnxNetwork(path: string, model: LocalModel): Network {
  return {
    graph: path,
    folder: dirname(path),
    bytes: statSync(path).size,
    batchTokens: 1,
    feeds([input]) {
      const { ids, types } = input as Tokens;
      const row = (values: number[]) => integers(values, [1, values.length]);
      return { input_ids: row(ids), attention_mask: row(ids.map(() => 1)), token_type_ids: row(types) };
    },
    outputs: ({ data, dims }) => [model.output === "logits" ? data : meanAtUnitLength(data, dims.at(-1) ?? 1)],
  };
}

async function debertaNetwork(path: string, model: LocalModel, config: unknown, session: Session): Promise<Network> {
  const own = tensorsIn(path);
  const evaluate = async (graph: Uint8Array) => {
    await session.load(graph, dirname(path), 1);
    return (await session.run({})).data;
  };
  // A folder that the user named is theirs, and is not written to.
  const prepared = model.folder ? null : await preparedWeights(path, () => debertaConstants(own, config), evaluate);
  const graph = debertaGraph(new Map([...own, ...(prepared ? tensorsIn(prepared) : [])]), config);
  const embeddings = own.get(WORD_EMBEDDINGS);
  if (!embeddings) throw new Error(`its weights lack ${WORD_EMBEDDINGS}`);
  return {
    graph,
    folder: dirname(path),
    bytes: statSync(prepared ?? path).size,
    // More would no longer fit the processor's cache. Floats go singly, since their rounding depends on the batch.
    batchTokens: prepared ? 256 : 1,
    feeds(batch) {
      const ids = batch.flatMap((tokens) => tokens.ids);
      const lengths = batch.map((tokens) => tokens.ids.length);
      // Read from the file as they are needed, since the table is larger than the rest of the model.
      const words = { data: readFloats(path, embeddings, ids), dims: [ids.length, embeddings.shape[1] ?? 0] };
      return { words, lengths: integers(lengths, [batch.length]) };
    },
    outputs: ({ data, dims: [rows = 0, width = 0] }) =>
      Array.from({ length: rows }, (_, row) => data.slice(row * width, (row + 1) * width)),
  };
}

const roundedWeights = (path: string) =>
  preparedWeights(
    path,
    () => [],
    async () => new Float32Array(),
  );

/** As `spans`, it gives three numbers for "no answer" and then for each piece of the text: its length, and its start and end logits. */
async function robertaNetwork(path: string, model: LocalModel, config: unknown): Promise<Network> {
  const own = tensorsIn(path);
  const prepared = await roundedWeights(path);
  const embeddings = own.get(ROBERTA_WORDS);
  if (!embeddings) throw new Error(`its weights lack ${ROBERTA_WORDS}`);
  return {
    graph: robertaGraph(new Map([...own, ...(prepared ? tensorsIn(prepared) : [])]), config),
    folder: dirname(path),
    bytes: statSync(prepared ?? path).size,
    batchTokens: 1,
    feeds([input]) {
      const { ids } = input as Tokens;
      return { words: { data: readFloats(path, embeddings, ids), dims: [ids.length, embeddings.shape[1] ?? 0] } };
    },
    outputs({ data }, [input]) {
      if (model.output === "logits") return [data];
      const { ids, lengths } = input as Tokens;
      const logits = (at: number) => data.subarray(2 * at, 2 * at + 2);
      const first = ids.length - 1 - lengths.length;
      return [Float32Array.of(0, ...logits(0), ...lengths.flatMap((length, at) => [length, ...logits(first + at)]))];
    },
  };
}

async function t5Network(path: string, model: LocalModel, config: unknown): Promise<Network> {
  const own = tensorsIn(path);
  const prepared = await roundedWeights(path);
  // That one is a table to look up, and no matrix to multiply.
  const rounded = [...(prepared ? tensorsIn(prepared) : [])].filter(([name]) => name !== T5_DISTANCES);
  const embeddings = own.get(T5_WORDS);
  if (!embeddings) throw new Error(`its weights lack ${T5_WORDS}`);
  return {
    graph: t5Graph(new Map([...own, ...rounded]), config, model.firstToken ?? 0),
    folder: dirname(path),
    bytes: statSync(prepared ?? path).size,
    batchTokens: 1,
    feeds([input]) {
      const { ids } = input as Tokens;
      const buckets = ids.flatMap((_, from) => ids.map((_, to) => bucketOf(to - from)));
      return {
        words: { data: readFloats(path, embeddings, [0, ...ids]), dims: [1 + ids.length, embeddings.shape[1] ?? 0] },
        buckets: integers(buckets, [ids.length, ids.length]),
      };
    },
    outputs: ({ data }) => [data],
  };
}

/** `session` is borrowed to prepare the weights, on their first use. */
export async function networkOf(folder: string, model: LocalModel, session: Session): Promise<Network> {
  const path = realpathSync(join(folder, model.file));
  if (!model.file.endsWith(".safetensors")) return onnxNetwork(path, model);
  const config = JSON.parse(readFileSync(join(folder, "config.json"), "utf8"));
  if (config.model_type === "t5") return t5Network(path, model, config);
  return /roberta/.test(config.model_type)
    ? robertaNetwork(path, model, config)
    : debertaNetwork(path, model, config, session);
}
