import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { basename } from "node:path";
import { z } from "zod";
import { ELEMENT, type StoredTensor } from "./onnx-graph";

const ELEMENTS = new Map<string, number>([
  ["F32", ELEMENT.float],
  ["I8", ELEMENT.int8],
  ["F16", ELEMENT.float16],
  ["BF16", ELEMENT.bfloat16],
]);
const LONGEST_HEADER = 10_000_000;
const entrySchema = z.object({ dtype: z.string(), shape: z.array(z.int()), data_offsets: z.tuple([z.int(), z.int()]) });

/** Where each tensor of floats or bytes lies in a safetensors file: eight bytes of length, a JSON index, then the data. */
export function tensorsIn(path: string): Map<string, StoredTensor> {
  const file = openSync(path, "r");
  try {
    const read = (length: number, position: number) => {
      const bytes = Buffer.alloc(length);
      readSync(file, bytes, { position });
      return bytes;
    };
    const { size } = fstatSync(file);
    const length = Number(read(8, 0).readBigUInt64LE());
    if (length === 0 || length > Math.min(size, LONGEST_HEADER))
      throw new Error(`${basename(path)} is no safetensors file`);
    const tensors = new Map<string, StoredTensor>();
    for (const [name, value] of Object.entries(JSON.parse(read(length, 8).toString()))) {
      const entry = entrySchema.safeParse(value).data;
      const element = entry && ELEMENTS.get(entry.dtype);
      if (!element) continue;
      const [start, end] = entry.data_offsets;
      if (8 + length + end > size) throw new Error(`${basename(path)} is cut short`);
      tensors.set(name, {
        file: basename(path),
        element,
        shape: entry.shape,
        offset: 8 + length + start,
        length: end - start,
      });
    }
    return tensors;
  } finally {
    closeSync(file);
  }
}

const bitsAsFloats = (bits: Uint32Array) => new Float32Array(bits.buffer);
const EVERY_HALF = Uint16Array.from({ length: 2 ** 16 }, (_, bits) => bits);
// Looking a half-size float up is several times as fast as converting it.
const VALUES = new Map<number, Float32Array>([
  [ELEMENT.float16, Float32Array.from(EVERY_HALF, halfValue)],
  [ELEMENT.bfloat16, bitsAsFloats(Uint32Array.from(EVERY_HALF, (bits) => bits << 16))],
]);

function halfValue(bits: number): number {
  const [exponent, fraction] = [(bits >> 10) & 31, (bits & 1023) / 1024];
  return (bits >> 15 ? -1 : 1) * (exponent ? 2 ** (exponent - 15) * (1 + fraction) : 2 ** -14 * fraction);
}

/** The whole tensor, or the given rows of a matrix. */
export function readFloats(
  path: string,
  { element, shape, offset, length }: StoredTensor,
  rows?: number[],
): Float32Array {
  const size = rows ? length / (shape[0] ?? 1) : length;
  const bytes = new Uint8Array(size * (rows?.length ?? 1));
  const file = openSync(path, "r");
  try {
    for (const [at, row] of (rows ?? [0]).entries()) {
      if ((row + 1) * size > length) throw new Error(`${basename(path)} has no row ${row} of that tensor`);
      readSync(file, bytes, at * size, size, offset + row * size);
    }
  } finally {
    closeSync(file);
  }
  const values = VALUES.get(element);
  if (!values) return new Float32Array(bytes.buffer);
  const halves = new Uint16Array(bytes.buffer);
  const floats = new Float32Array(halves.length);
  for (let at = 0; at < halves.length; at++) floats[at] = values[halves[at] as number] as number;
  return floats;
}
