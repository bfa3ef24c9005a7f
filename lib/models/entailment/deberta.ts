import { z } from "zod";
import { ELEMENT, OnnxGraph } from "./onnx-graph";
import { tensorsIn } from "./safetensors";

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

/** For each pair of tokens, its row of the position embeddings. Near distances have their own; far ones share. */
function positionRows({ position_buckets: buckets, max_position_embeddings: longest }: Config): number[] {
  const near = buckets / 2;
  return Array.from({ length: longest * longest }, (_, at) => {
    const distance = Math.floor(at / longest) - (at % longest);
    const far = Math.ceil((Math.log(Math.abs(distance) / near) / Math.log((longest - 1) / near)) * (near - 1)) + near;
    return Math.min(2 * buckets - 1, buckets + (Math.abs(distance) <= near ? distance : Math.sign(distance) * far));
  });
}

/**
 * A DeBERTa-v3 classifier (He et al., 2021) as an ONNX model without weights: it points into the publisher's own
 * safetensors file, and into any later one that replaces some of its tensors.
 * It takes `input_ids` for one sequence, and gives the logits.
 */
export function debertaGraph(weightsPaths: string[], configJson: unknown): Uint8Array {
  const parsed = configSchema.safeParse(configJson);
  if (!parsed.success) throw new Error("only DeBERTa-v3 runs from safetensors; export any other model to ONNX");
  const config = parsed.data;
  const heads = config.num_attention_heads;
  const headSize = config.hidden_size / heads;
  const tensors = new Map(weightsPaths.flatMap((path) => [...tensorsIn(path)]));
  const graph = new OnnxGraph();
  const op = graph.node.bind(graph);
  const ints = graph.integers.bind(graph);

  const stored = (name: string) => {
    const tensor = tensors.get(name);
    if (!tensor) throw new Error(`its weights lack ${name}`);
    return graph.stored(tensor);
  };
  const float = (value: string) => op("Cast", [value], { to: ELEMENT.float });
  const weight = (name: string) => float(stored(name));
  const [step, zero] = [graph.scalar(1 / 127), op("Cast", [ints([128], [])], { to: ELEMENT.uint8 })];
  const linear = (input: string, name: string) => {
    const [matrix, bias] = [`${name}.weight`, weight(`${name}.bias`)];
    if (!tensors.has(`${matrix}.scales`)) return op("Gemm", [input, weight(matrix), bias], { transB: 1 });
    // Each token has a scale of its own. With one for all, as is usual in ONNX, a few huge activations drown the rest.
    const scale = op("ReduceMax", [op("Abs", [input])], { axes: [1] });
    const bytes = op("QuantizeLinear", [op("Div", [input, scale]), step, zero]);
    const factors = [bytes, stored(matrix), step, stored(`${matrix}.scales`), zero];
    return op("Add", [op("Mul", [op("com.microsoft:MatMulIntegerToFloat", factors), scale]), bias]);
  };
  const normal = (input: string, name: string) =>
    op("LayerNormalization", [input, weight(`${name}.LayerNorm.weight`), weight(`${name}.LayerNorm.bias`)], {
      epsilon: { float: config.layer_norm_eps },
    });
  const byHead = (input: string, perm: number[]) =>
    op("Transpose", [op("Reshape", [input, ints([-1, heads, headSize])])], { perm });
  const gelu = (input: string) => op("com.microsoft:Gelu", [input]);

  const tokens = op("Reshape", [graph.input("input_ids", ELEMENT.int64), ints([-1])]);
  const length = op("Shape", [tokens]);
  const square = op("Concat", [length, length], { axis: 0 });
  const longest = config.max_position_embeddings;
  const rows = op("Slice", [ints(positionRows(config), [longest, longest]), ints([0, 0]), square]);
  // A short input uses few of the rows, and only those are multiplied.
  const first = op("Reshape", [op("ReduceMin", [rows]), ints([1])]);
  const end = op("Add", [op("Reshape", [op("ReduceMax", [rows]), ints([1])]), ints([1])]);
  const picks = op("Expand", [op("Sub", [rows, first]), op("Concat", [ints([heads]), square], { axis: 0 })]);
  const positions = normal(weight("deberta.encoder.rel_embeddings.weight"), "deberta.encoder");

  const attend = (input: string, name: string) => {
    const queries = byHead(linear(input, `${name}.query_proj`), [1, 0, 2]);
    const keys = byHead(linear(input, `${name}.key_proj`), [1, 2, 0]);
    const values = byHead(linear(input, `${name}.value_proj`), [1, 0, 2]);
    const positionKeys = op("Slice", [byHead(linear(positions, `${name}.key_proj`), [1, 2, 0]), first, end, ints([2])]);
    const positionQueries = op("Slice", [
      byHead(linear(positions, `${name}.query_proj`), [1, 0, 2]),
      first,
      end,
      ints([1]),
    ]);
    // Disentangled attention: content to content, content to position, and position to content.
    const scores = op("Sum", [
      op("MatMul", [queries, keys]),
      op("GatherElements", [op("MatMul", [queries, positionKeys]), picks], { axis: 2 }),
      op("GatherElements", [op("MatMul", [positionQueries, keys]), picks], { axis: 1 }),
    ]);
    const attention = op("Softmax", [op("Mul", [scores, graph.scalar(1 / Math.sqrt(3 * headSize))])]);
    const context = op("Transpose", [op("MatMul", [attention, values])], { perm: [1, 0, 2] });
    return op("Reshape", [context, ints([-1, config.hidden_size])]);
  };

  const embedded = float(op("Gather", [stored("deberta.embeddings.word_embeddings.weight"), tokens]));
  let state = normal(embedded, "deberta.embeddings");
  for (let index = 0; index < config.num_hidden_layers; index++) {
    const layer = `deberta.encoder.layer.${index}`;
    const attended = linear(attend(state, `${layer}.attention.self`), `${layer}.attention.output.dense`);
    state = normal(op("Add", [state, attended]), `${layer}.attention.output`);
    const fed = linear(gelu(linear(state, `${layer}.intermediate.dense`)), `${layer}.output.dense`);
    state = normal(op("Add", [state, fed]), `${layer}.output`);
  }
  const pooled = gelu(linear(op("Gather", [state, ints([0])]), "pooler.dense"));
  return graph.finish(linear(pooled, "classifier"));
}
