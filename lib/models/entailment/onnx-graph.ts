/** ONNX's numbers for the element types in use. */
export const ELEMENT = { float: 1, uint8: 2, int8: 3, int32: 6, int64: 7, bool: 9, float16: 10, bfloat16: 16 } as const;

/** A tensor that lies in another file. */
export type StoredTensor = { file: string; element: number; shape: number[]; offset: number; length: number };

/** `{ float }` marks a number that is no integer. */
type Attribute = number | number[] | { float: number } | { graph: Buffer[] };

// An ONNX file is a protocol buffer. The field numbers below are those of onnx.proto.
function varint(value: number): Buffer {
  const bytes: number[] = [];
  let rest = BigInt.asUintN(64, BigInt(value));
  for (; rest > 127n; rest >>= 7n) bytes.push(Number(rest & 127n) | 128);
  return Buffer.from([...bytes, Number(rest)]);
}

const integer = (field: number, value: number): Buffer => Buffer.concat([varint(field << 3), varint(value)]);

function nested(field: number, ...parts: (Uint8Array | string)[]): Buffer {
  const body = Buffer.concat(parts.map((part) => (typeof part === "string" ? Buffer.from(part) : part)));
  return Buffer.concat([varint((field << 3) | 2), varint(body.length), body]);
}

const bytesOf = ({ buffer }: Float32Array | BigInt64Array): Uint8Array => new Uint8Array(buffer);

function attribute(name: string, value: Attribute): Buffer {
  if (typeof value === "number") return nested(5, nested(1, name), integer(3, value), integer(20, 2));
  if (Array.isArray(value)) return nested(5, nested(1, name), ...value.map((one) => integer(8, one)), integer(20, 7));
  if ("graph" in value) return nested(5, nested(1, name), nested(6, nested(2, name), ...value.graph), integer(20, 5));
  return nested(5, nested(1, name), varint((2 << 3) | 5), bytesOf(Float32Array.of(value.float)), integer(20, 1));
}

const tensorType = (element: number): Buffer => nested(1, integer(1, element));
const scalarType = (element: number): Buffer => nested(1, integer(1, element), nested(2));
const LIST_OF_FLOATS = nested(4, nested(1, tensorType(ELEMENT.float)));
const port = (field: number, name: string, type: Buffer): Buffer => nested(field, nested(1, name), nested(2, type));

/** Builds an ONNX model. Each method adds a value to the graph and gives its name. */
export class OnnxGraph {
  private parts: Buffer[] = [];
  private values = 0;

  input(name: string, element: number): string {
    this.parts.push(port(11, name, tensorType(element)));
    return name;
  }

  /** The rows of floats that `body` gives for each index below `count`, one after another. */
  concatMap(count: string, body: (index: string) => string): string {
    const outer = this.parts;
    const [index, goesOn, list] = [this.newName(), this.newName(), this.newName()];
    const bool = scalarType(ELEMENT.bool);
    this.parts = [port(11, index, scalarType(ELEMENT.int64)), port(11, goesOn, bool), port(11, list, LIST_OF_FLOATS)];
    const [still, longer] = [this.node("Identity", [goesOn]), this.node("SequenceInsert", [list, body(index)])];
    const graph = [...this.parts, port(12, still, bool), port(12, longer, LIST_OF_FLOATS)];
    this.parts = outer;
    const all = this.node("Loop", [count, "", this.node("SequenceEmpty", [])], { body: { graph } });
    return this.node("ConcatFromSequence", [all], { axis: 0 });
  }

  /** An operator that is not standard ONNX is named with its domain: `com.microsoft:Gelu`. */
  node(operator: string, inputs: string[], attributes: Record<string, Attribute> = {}): string {
    const name = this.newName();
    const [type = "", domain = ""] = operator.split(":").reverse();
    const settings = Object.entries(attributes).map(([key, value]) => attribute(key, value));
    const sources = inputs.map((input) => nested(1, input));
    this.parts.push(nested(1, ...sources, nested(2, name), nested(4, type), ...settings, nested(7, domain)));
    return name;
  }

  integers(values: number[], shape = [values.length]): string {
    return this.tensor(ELEMENT.int64, shape, nested(9, bytesOf(BigInt64Array.from(values, BigInt))));
  }

  scalar(value: number): string {
    return this.tensor(ELEMENT.float, [], nested(9, bytesOf(Float32Array.of(value))));
  }

  stored({ file, element, shape, offset, length }: StoredTensor): string {
    const entries = Object.entries({ location: file, offset, length });
    const place = entries.map(([key, value]) => nested(13, nested(1, key), nested(2, String(value))));
    return this.tensor(element, shape, ...place, integer(14, 1));
  }

  /** The model's bytes, with one output of floats. */
  finish(output: string): Uint8Array {
    const opsets = [nested(8, integer(2, 17)), nested(8, nested(1, "com.microsoft"), integer(2, 1))];
    const graph = nested(7, nested(2, "graph"), ...this.parts, port(12, output, tensorType(ELEMENT.float)));
    return Buffer.concat([integer(1, 8), ...opsets, graph]);
  }

  private newName(): string {
    return `v${this.values++}`;
  }

  private tensor(element: number, shape: number[], ...data: Buffer[]): string {
    const name = this.newName();
    this.parts.push(nested(5, ...shape.map((size) => integer(1, size)), integer(2, element), nested(8, name), ...data));
    return name;
  }
}
