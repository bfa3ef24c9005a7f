import { accessSync, appendFileSync, existsSync, constants as fs, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { newId } from "#lib/domain/ids";
import { readFloats, tensorsIn } from "./safetensors";

/** A tensor of floats that a graph without inputs works out. */
export type Constant = { name: string; shape: number[]; graph: Uint8Array };

/** `weights` has a row for each output, as PyTorch stores them; `bytes` has a row for each input. */
function quantise(weights: Float32Array, outputs: number): { bytes: Int8Array; scales: Float32Array } {
  const inputs = weights.length / outputs;
  const [bytes, scales] = [new Int8Array(weights.length), new Float32Array(outputs)];
  for (let output = 0; output < outputs; output++) {
    let largest = 1e-12;
    for (let at = output * inputs; at < (output + 1) * inputs; at++) {
      const size = Math.abs(weights[at] as number);
      if (size > largest) largest = size;
    }
    scales[output] = largest / 127;
  }
  // In tiles, or nearly every write would miss the processor's cache.
  for (let first = 0; first < inputs; first += 16) {
    const end = Math.min(first + 16, inputs);
    for (let output = 0; output < outputs; output++) {
      const factor = 1 / (scales[output] as number);
      for (let input = first; input < end; input++)
        bytes[input * outputs + output] = (((weights[output * inputs + input] as number) * factor + 128.5) | 0) - 128;
    }
  }
  return { bytes, scales };
}

/** Other rounding needs another name, since a file that is there is used. */
const preparedPath = (weightsPath: string) => `${weightsPath}.prepared`;

/** Whether the model will run on rounded weights. Its own give slightly other scores. */
export function canBePrepared(weightsPath: string): boolean {
  try {
    if (!existsSync(preparedPath(weightsPath))) accessSync(dirname(weightsPath), fs.W_OK);
    return true;
  } catch {
    return false;
  }
}

/**
 * Keeps a file beside the publisher's weights, with the encoder's matrices rounded to bytes and with the `constants`, and
 * gives its path. Null if the folder cannot be written, as on a read-only volume: the model then runs on its own
 * weights, several times slower.
 */
export async function preparedWeights(
  weightsPath: string,
  constants: () => Constant[],
  evaluate: (graph: Uint8Array) => Promise<Float32Array>,
): Promise<string | null> {
  const path = preparedPath(weightsPath);
  if (existsSync(path)) return path;
  const matrices = [...tensorsIn(weightsPath)].filter(
    ([name, { shape }]) => /\.layer\./.test(name) && shape.length === 2,
  );
  let end = 0;
  const entry = (dtype: string, shape: number[], length: number) => {
    end += length;
    return { dtype, shape, data_offsets: [end - length, end] };
  };
  const index = matrices.flatMap(([name, { shape }]) => {
    const [outputs = 0, inputs = 0] = shape;
    return [
      [name, entry("I8", [inputs, outputs], inputs * outputs)],
      [`${name}.scales`, entry("F32", [outputs], 4 * outputs)],
    ];
  });
  const floats = constants();
  for (const { name, shape } of floats)
    index.push([name, entry("F32", shape, 4 * shape.reduce((product, size) => product * size))]);
  const json = JSON.stringify(Object.fromEntries(index));
  const header = Buffer.alloc(Math.ceil((8 + json.length) / 64) * 64, " ");
  header.write(json, header.writeBigUInt64LE(BigInt(header.length - 8)));

  // Not the process's id, which containers on one volume may share.
  const unfinished = `${path}.${newId()}`;
  try {
    writeFileSync(unfinished, header);
  } catch {
    return null;
  }
  try {
    for (const [, tensor] of matrices) {
      const { bytes, scales } = quantise(readFloats(weightsPath, tensor), tensor.shape[0] ?? 1);
      for (const part of [bytes, scales]) appendFileSync(unfinished, new Uint8Array(part.buffer));
    }
    for (const { graph } of floats) appendFileSync(unfinished, new Uint8Array((await evaluate(graph)).buffer));
    renameSync(unfinished, path);
  } finally {
    rmSync(unfinished, { force: true });
  }
  return path;
}
