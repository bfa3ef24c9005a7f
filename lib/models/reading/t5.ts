import { z } from "zod";
import { layersOf } from "../entailment/layers";
import { ELEMENT, OnnxGraph, type StoredTensor } from "../entailment/onnx-graph";

const configSchema = z.object({
  model_type: z.literal("t5"),
  feed_forward_proj: z.literal("gated-gelu"),
  relative_attention_num_buckets: z.literal(32),
  relative_attention_max_distance: z.literal(128),
  d_kv: z.int(),
  num_heads: z.int(),
  num_layers: z.int(),
  num_decoder_layers: z.int(),
  layer_norm_epsilon: z.number(),
});

export const T5_WORDS = "shared.weight";
export const T5_DISTANCES = "encoder.block.0.layer.0.SelfAttention.relative_attention_bias.weight";

/** Sixteen buckets for each direction: eight for the exact distance, and eight that widen up to 128 tokens. */
export function bucketOf(distance: number): number {
  const size = Math.abs(distance);
  return (distance > 0 ? 16 : 0) + (size < 8 ? size : Math.min(15, 2 + Math.floor(Math.log2(size * size))));
}

/**
 * A T5 v1.1 (Raffel et al., 2020), as an ONNX model that points into the publisher's safetensors. It takes the embeddings
 * of the start token and then of one sequence, as `words`, and the `buckets` of the distances within that sequence. It
 * writes no reply, and gives only the log probability that one would open with `token`.
 */
export function t5Graph(tensors: Map<string, StoredTensor>, configJson: unknown, token: number): Uint8Array {
  const config = configSchema.parse(configJson);
  const graph = new OnnxGraph();
  const op = graph.node.bind(graph);
  const ints = graph.integers.bind(graph);
  const { weight, product } = layersOf(graph, tensors, config.layer_norm_epsilon);
  const linear = (input: string, name: string) => product(input, `${name}.weight`);
  const byHead = (input: string, perm: number[]) =>
    op("Transpose", [op("Reshape", [input, ints([-1, config.num_heads, config.d_kv])])], { perm });

  function normal(input: string, name: string): string {
    const square = op("ReduceMean", [op("Mul", [input, input])], { axes: [1] });
    const size = op("Sqrt", [op("Add", [square, graph.scalar(config.layer_norm_epsilon)])]);
    return op("Mul", [op("Div", [input, size]), weight(`${name}.weight`)]);
  }

  function attend(from: string, to: string, name: string, bias?: string): string {
    const [queries, keys] = [byHead(linear(from, `${name}.q`), [1, 0, 2]), byHead(linear(to, `${name}.k`), [1, 2, 0])];
    const scores = op("MatMul", [queries, keys]);
    const shares = op("Softmax", [bias ? op("Add", [scores, bias]) : scores]);
    const context = op("Transpose", [op("MatMul", [shares, byHead(linear(to, `${name}.v`), [1, 0, 2])])], {
      perm: [1, 0, 2],
    });
    return linear(op("Reshape", [context, ints([-1, config.num_heads * config.d_kv])]), `${name}.o`);
  }

  function feed(state: string, layer: string): string {
    const [input, name] = [normal(state, `${layer}.layer_norm`), `${layer}.DenseReluDense`];
    const gate = op("com.microsoft:FastGelu", [linear(input, `${name}.wi_0`)]);
    return op("Add", [state, linear(op("Mul", [gate, linear(input, `${name}.wi_1`)]), `${name}.wo`)]);
  }

  const words = graph.input("words", ELEMENT.float);
  const distances = op("Gather", [weight(T5_DISTANCES), graph.input("buckets", ELEMENT.int64)]);
  const bias = op("Transpose", [distances], { perm: [2, 0, 1] });
  let read = op("Slice", [words, ints([1]), op("Shape", [words], { end: 1 })]);
  for (let index = 0; index < config.num_layers; index++) {
    const layer = `encoder.block.${index}.layer`;
    const input = normal(read, `${layer}.0.layer_norm`);
    read = feed(op("Add", [read, attend(input, input, `${layer}.0.SelfAttention`, bias)]), `${layer}.1`);
  }
  read = normal(read, "encoder.final_layer_norm");

  let reply = op("Slice", [words, ints([0]), ints([1])]);
  for (let index = 0; index < config.num_decoder_layers; index++) {
    const layer = `decoder.block.${index}.layer`;
    // The first token has only itself to attend to.
    const own = linear(normal(reply, `${layer}.0.layer_norm`), `${layer}.0.SelfAttention.v`);
    reply = op("Add", [reply, linear(own, `${layer}.0.SelfAttention.o`)]);
    const attended = attend(normal(reply, `${layer}.1.layer_norm`), read, `${layer}.1.EncDecAttention`);
    reply = feed(op("Add", [reply, attended]), `${layer}.2`);
  }
  const logits = linear(normal(reply, "decoder.final_layer_norm"), "lm_head");
  return graph.finish(op("Gather", [op("LogSoftmax", [logits]), ints([token])], { axis: 1 }));
}
