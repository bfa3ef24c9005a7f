import { z } from "zod";

/*
 * A job holds no text. Its input lies under a key that expires unless the host keeps renewing it, and its reply is
 * published and so never stored. BullMQ would keep a job's data for as long as nobody takes the job, and a return
 * value in its stream of events.
 */

export const PREFIX = "stormdesk";
export const INPUT_SECONDS = 30;

export type JobData = { replyTo: string };

export const inputKey = (jobId: string) => `${PREFIX}:input:${jobId}`;

export const replySchema = z.object({ id: z.string(), output: z.unknown().optional(), error: z.string().optional() });
export type Reply = z.infer<typeof replySchema>;

export function packFloats(values: Float32Array): string {
  return Buffer.from(values.buffer, values.byteOffset, values.byteLength).toString("base64");
}

export function unpackFloats(text: string): Float32Array {
  return new Float32Array(new Uint8Array(Buffer.from(text, "base64")).buffer);
}
