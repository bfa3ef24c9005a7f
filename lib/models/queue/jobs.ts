import { z } from "zod";
import { modelKind, ocrKind } from "./kinds";
import { onNodes } from "./on-nodes";
import { unpackFloats } from "./protocol";

/** Small enough that a person's job never waits long for a free place on a node. */
const INPUTS_A_JOB = 32;

const packedSchema = z.array(z.string());

/** An output for each input. `here` does whatever the nodes do not. */
export async function runModelOnNodes<Input>(
  model: { repository: string },
  inputs: Input[],
  background: boolean,
  here: (inputs: Input[]) => Promise<Float32Array[]>,
): Promise<Float32Array[]> {
  async function run(from: number): Promise<Float32Array[]> {
    const job = { model, inputs: inputs.slice(from, from + INPUTS_A_JOB) };
    const output = await onNodes(modelKind(model.repository), JSON.stringify(job), background);
    const { data } = packedSchema.safeParse(output);
    return data?.length === job.inputs.length ? data.map(unpackFloats) : here(job.inputs);
  }
  const jobs = Array.from({ length: Math.ceil(inputs.length / INPUTS_A_JOB) }, (_, at) => run(at * INPUTS_A_JOB));
  return (await Promise.all(jobs)).flat();
}

/** Undefined if this machine has to do the work. */
export function recogniseOnNodes(png: Uint8Array, languages: string[], background: boolean): Promise<unknown> {
  return onNodes(ocrKind(languages), Buffer.from(png.buffer, png.byteOffset, png.byteLength), background);
}
