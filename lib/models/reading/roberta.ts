import { z } from "zod";
import { layersOf } from "../entailment/layers";
import { ELEMENT, OnnxGraph, type StoredTensor } from "../entailment/onnx-graph";

const configSchema = z.object({
  model_type: z.enum(["roberta", "xlm-roberta"]),
  hidden_act: z.literal("gelu"),
  hidden_size: z.int(),
  num_attention_heads: z.int(),
  num_hidden_layers: z.int(),
  layer_norm_eps: z.number(),
  pad_token_id: z.int(),
});

export const ROBERTA_WORDS = "roberta.embeddings.word_embeddings.weight";

/**
 * A RoBERTa (Liu et al., 2019) or XLM-RoBERTa, as an ONNX model that points into the publisher's safetensors. It takes
 * the embeddings of one sequence's `words`. A reading model gives a start and an end logit for each; a classifier, its logits.
 */
export function robertaGraph(tensors: Map<string, StoredTensor>, configJson: unknown): Uint8Array {
  const config = configSchema.parse(configJson);
  const heads = config.num_attention_heads;
  const headSize = config.hidden_size / heads;
  const graph = new OnnxGraph();
  const op = graph.node.bind(graph);
  const ints = graph.integers.bind(graph);
  const { weight, linear, normal, gelu } = layersOf(graph, tensors, config.layer_norm_eps);
  const byHead = (input: string, perm: number[]) =>
    op("Transpose", [op("Reshape", [input, ints([-1, heads, headSize])])], { perm });

  const attend = (input: string, name: string) => {
    const queries = op("Mul", [linear(input, `${name}.query`), graph.scalar(1 / Math.sqrt(headSize))]);
    const scores = op("MatMul", [byHead(queries, [1, 0, 2]), byHead(linear(input, `${name}.key`), [1, 2, 0])]);
    const context = op("MatMul", [op("Softmax", [scores]), byHead(linear(input, `${name}.value`), [1, 0, 2])]);
    return op("Reshape", [op("Transpose", [context], { perm: [1, 0, 2] }), ints([-1, config.hidden_size])]);
  };

  const words = graph.input("words", ELEMENT.float);
  // Positions count from just after the padding token's id.
  const first = ints([config.pad_token_id + 1]);
  const end = op("Add", [first, op("Shape", [words], { end: 1 })]);
  const positions = op("Slice", [weight("roberta.embeddings.position_embeddings.weight"), first, end]);
  const embedded = op("Sum", [words, positions, weight("roberta.embeddings.token_type_embeddings.weight")]);
  let state = normal(embedded, "roberta.embeddings");
  for (let index = 0; index < config.num_hidden_layers; index++) {
    const layer = `roberta.encoder.layer.${index}`;
    const attended = linear(attend(state, `${layer}.attention.self`), `${layer}.attention.output.dense`);
    state = normal(op("Add", [state, attended]), `${layer}.attention.output`);
    const fed = linear(gelu(linear(state, `${layer}.intermediate.dense`)), `${layer}.output.dense`);
    state = normal(op("Add", [state, fed]), `${layer}.output`);
  }
  if (tensors.has("qa_outputs.weight")) return graph.finish(linear(state, "qa_outputs"));
  const pooled = op("Tanh", [linear(op("Gather", [state, ints([0])]), "classifier.dense")]);
  return graph.finish(linear(pooled, "classifier.out_proj"));
}
