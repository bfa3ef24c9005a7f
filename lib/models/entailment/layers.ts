import { ELEMENT, type OnnxGraph, type StoredTensor } from "./onnx-graph";

/** Each takes the name of a value with a row for each token, and of weights, and adds to the graph. */
export type Layers = {
  weight(name: string): string;
  product(input: string, matrix: string): string;
  linear(input: string, name: string): string;
  normal(input: string, name: string): string;
  gelu(input: string): string;
};

/** What transformers have in common. A matrix that has `.scales` beside it is multiplied as bytes. */
export function layersOf(graph: OnnxGraph, tensors: Map<string, StoredTensor>, epsilon: number): Layers {
  const op = graph.node.bind(graph);
  const stored = (name: string) => {
    const tensor = tensors.get(name);
    if (!tensor) throw new Error(`its weights lack ${name}`);
    return graph.stored(tensor);
  };
  const weight = (name: string) => op("Cast", [stored(name)], { to: ELEMENT.float });
  const zero = op("Cast", [graph.integers([128], [])], { to: ELEMENT.uint8 });
  const [one, step] = [graph.scalar(1), graph.scalar(1 / 127)];

  function product(input: string, matrix: string): string {
    if (!tensors.has(`${matrix}.scales`)) return op("Gemm", [input, weight(matrix)], { transB: 1 });
    // Each token has a scale of its own. With one for all, as is usual in ONNX, a few huge activations would drown the
    // rest, and a result would depend on its batch.
    const [most, least] = [op("ReduceMax", [input], { axes: [1] }), op("ReduceMin", [input], { axes: [1] })];
    const scale = op("Mul", [op("Max", [most, op("Neg", [least])]), step]);
    const scales = op("Reshape", [scale, graph.integers([-1])]);
    const bytes = op("QuantizeLinear", [input, scales, op("Expand", [zero, op("Shape", [scales])])], { axis: 0 });
    const factors = [bytes, stored(matrix), one, stored(`${matrix}.scales`), zero];
    return op("Mul", [op("com.microsoft:MatMulIntegerToFloat", factors), scale]);
  }

  return {
    weight,
    product,
    linear: (input, name) => op("Add", [product(input, `${name}.weight`), weight(`${name}.bias`)]),
    normal: (input, name) =>
      op("LayerNormalization", [input, weight(`${name}.LayerNorm.weight`), weight(`${name}.LayerNorm.bias`)], {
        epsilon: { float: epsilon },
      }),
    gelu: (input) => op("com.microsoft:Gelu", [input]),
  };
}
