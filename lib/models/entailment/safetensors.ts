import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { basename } from "node:path";
import { z } from "zod";
import { ELEMENT, type StoredTensor } from "./onnx-graph";

const ELEMENTS = new Map<string, number>([
  ["F32", ELEMENT.float],
  ["F16", ELEMENT.float16],
  ["BF16", ELEMENT.bfloat16],
]);
const LONGEST_HEADER = 10_000_000;
const entrySchema = z.object({ dtype: z.string(), shape: z.array(z.int()), data_offsets: z.tuple([z.int(), z.int()]) });

/** Where each tensor of floats lies in a safetensors file: eight bytes of length, a JSON index, then the data. */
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
