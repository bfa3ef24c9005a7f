import { z } from "zod";
import { type Layers, layersOf } from "./layers";
import { ELEMENT, OnnxGraph, type StoredTensor } from "./onnx-graph";
import type { Constant } from "./prepared-weights";

/** The settings that every DeBERTa-v3 has. The graph below is right for these only. */
const configSchema = z.object({
  model_type: z.literal("deberta-v2"),
  hidden_act: z.literal("gelu"),
  norm_rel_ebd: z.literal("layer_norm"),
  share_att_key: z.literal(true),
  position_biased_input: z.literal(false),
  type_vocab_size: z.literal(0),
  conv_kernel_size: z.literal(0).optional(),
  hidden_size: z.int(),
  num_attention_heads: z.int(),
  num_hidden_layers: z.int(),
  layer_norm_eps: z.number(),
  position_buckets: z.int(),
  max_position_embeddings: z.int(),
});
type Config = z.infer<typeof configSchema>;

type Tensors = Map<string, StoredTensor>;

export const WORD_EMBEDDINGS = "deberta.embeddings.word_embeddings.weight";

function parsedConfig(json: unknown): Config {
  const parsed = configSchema.safeParse(json);
  if (!parsed.success) throw new Error("only DeBERTa-v3 runs from safetensors; export any other model to ONNX");
  return parsed.data;
}

const projectedPositions = ({ linear, normal, weight }: Layers, projection: string): string =>
  linear(normal(weight("deberta.encoder.rel_embeddings.weight"), "deberta.encoder"), projection);

/** The positions as each layer's queries and keys see them. They are the same for every input, and so worth storing. */
export function debertaConstants(tensors: Tensors, configJson: unknown): Constant[] {
  const config = parsedConfig(configJson);
  const projections = [...tensors.keys()].flatMap((name) => /^(.*\.(?:query|key)_proj)\.weight$/.exec(name)?.[1] ?? []);
  return projections.map((projection) => {
    const graph = new OnnxGraph();
    const positions = projectedPositions(layersOf(graph, tensors, config.layer_norm_eps), projection);
    const heads = config.num_attention_heads;
    const shape = [2 * config.position_buckets, heads, config.hidden_size / heads];
    return { name: `${projection}.positions`, shape, graph: graph.finish(positions) };
  });
}

/** For each distance between two tokens, from the most negative, its row of the position embeddings. Far ones share. */
function positionRows({ position_buckets: buckets, max_position_embeddings: longest }: Config): number[] {
  const near = buckets / 2;
  return Array.from({ length: 2 * longest - 1 }, (_, at) => {
    const distance = at - (longest - 1);
    const far = Math.ceil((Math.log(Math.abs(distance) / near) / Math.log((longest - 1) / near)) * (near - 1)) + near;
    return Math.min(2 * buckets - 1, buckets + (Math.abs(distance) <= near ? distance : Math.sign(distance) * far));
  });
}

/**
 * A DeBERTa-v3 classifier (He et al., 2021) as an ONNX model without weights: it points into the files that hold
 * `tensors`.
 *
 * It takes the embedded `words` of several sequences end to end, with their `lengths`, and gives a row of logits for
 * each. Only attention looks beyond one token, and it takes a sequence at a time. So nothing is padded, a matrix is read
 * once for the whole batch, and no result depends on its neighbours.
 */
export function debertaGraph(tensors: Tensors, configJson: unknown): Uint8Array {
  const config = parsedConfig(configJson);
  const heads = config.num_attention_heads;
  const headSize = config.hidden_size / heads;
  const graph = new OnnxGraph();
  const op = graph.node.bind(graph);
  const ints = graph.integers.bind(graph);
  const layers = layersOf(graph, tensors, config.layer_norm_eps);
  const { linear, normal, gelu } = layers;
  const slice = (input: string, start: string, end: string) => op("Slice", [input, start, end]);

  const words = graph.input("words", ELEMENT.float);
  const lengths = graph.input("lengths", ELEMENT.int64);
  const starts = op("CumSum", [lengths, ints([0], [])], { exclusive: 1 });
  const longest = config.max_position_embeddings;
  const places = Array.from({ length: longest }, (_, at) => at);
  const distances = op("Sub", [op("Add", [ints(places, [longest, 1]), ints([longest - 1])]), ints(places)]);
  const rowOfPair = op("Gather", [op("Cast", [ints(positionRows(config))], { to: ELEMENT.int32 }), distances]);

  /** `asking` is `state`, or with `firstOnly` the first token of each sequence. */
  const attend = (asking: string, state: string, name: string, firstOnly: boolean) => {
    const byHead = (input: string) => op("Reshape", [input, ints([-1, heads, headSize])]);
    const positions = (projection: string) => {
      const stored = tensors.get(`${projection}.positions`);
      return stored ? graph.stored(stored) : byHead(projectedPositions(layers, projection));
    };
    const allQueries = byHead(linear(asking, `${name}.query_proj`));
    const allKeys = byHead(linear(state, `${name}.key_proj`));
    const allValues = byHead(linear(state, `${name}.value_proj`));
    const [positionQueries, positionKeys] = [positions(`${name}.query_proj`), positions(`${name}.key_proj`)];
    // `transBatch` reads a head's part of each row where it lies, which saves copying.
    const dots = (left: string, right: string) =>
      op("com.microsoft:FusedMatMul", [left, right], {
        alpha: { float: 1 / Math.sqrt(3 * headSize) },
        transBatchA: 1,
        transBatchB: 1,
        transB: 1,
      });

    return graph.concatMap(op("Size", [lengths]), (index) => {
      const at = op("Reshape", [index, ints([1])]);
      const [start, length] = [op("Gather", [starts, at]), op("Gather", [lengths, at])];
      const own = (all: string) => slice(all, start, op("Add", [start, length]));
      const queries = firstOnly ? op("Gather", [allQueries, at]) : own(allQueries);
      const keys = own(allKeys);
      const pairs = op("Concat", [firstOnly ? ints([1]) : length, length], { axis: 0 });
      const rows = slice(rowOfPair, ints([0, 0]), pairs);
      // A short sequence uses few of the rows, and only those are multiplied.
      const first = op("ReduceMin", [rows]);
      const bound = (row: string) => op("Reshape", [op("Cast", [row], { to: ELEMENT.int64 }), ints([1])]);
      const used = (all: string) => slice(all, bound(first), op("Add", [bound(op("ReduceMax", [rows])), ints([1])]));
      const picks = op("Expand", [op("Sub", [rows, first]), op("Concat", [ints([heads]), pairs], { axis: 0 })]);
      // Disentangled attention: content to content, content to position, and position to content.
      const toPosition = op("GatherElements", [dots(queries, used(positionKeys)), picks], { axis: 2 });
      const fromPosition = op("GatherElements", [dots(used(positionQueries), keys), picks], { axis: 1 });
      const attention = op("Softmax", [op("Add", [op("Add", [dots(queries, keys), toPosition]), fromPosition])]);
      const context = op("com.microsoft:FusedMatMul", [attention, own(allValues)], { transBatchB: 1 });
      return op("Reshape", [op("Transpose", [context], { perm: [1, 0, 2] }), ints([-1, config.hidden_size])]);
    });
  };

  let state = normal(words, "deberta.embeddings");
  for (let index = 0; index < config.num_hidden_layers; index++) {
    const layer = `deberta.encoder.layer.${index}`;
    // The classifier reads only the first token, so the last layer works out no other.
    const isLast = index === config.num_hidden_layers - 1;
    const asking = isLast ? op("Gather", [state, starts]) : state;
    const attended = linear(
      attend(asking, state, `${layer}.attention.self`, isLast),
      `${layer}.attention.output.dense`,
    );
    state = normal(op("Add", [asking, attended]), `${layer}.attention.output`);
    const fed = linear(gelu(linear(state, `${layer}.intermediate.dense`)), `${layer}.output.dense`);
    state = normal(op("Add", [state, fed]), `${layer}.output`);
  }
  // A row at a time, since a product of floats is rounded differently for one row than for several.
  return graph.finish(
    graph.concatMap(op("Size", [lengths]), (index) =>
      linear(gelu(linear(op("Gather", [state, op("Reshape", [index, ints([1])])]), "pooler.dense")), "classifier"),
    ),
  );
}
