import type { Redis } from "ioredis";
import { z } from "zod";
import { PREFIX } from "./protocol";

// BullMQ's own list of workers is the server's list of connections, in which a machine that lost power stays for minutes.
export const HEARTBEAT_MS = 2000;
const GONE_AFTER_MS = 4 * HEARTBEAT_MS;

const ROSTER = `${PREFIX}:nodes`;
const keyOf = (id: string) => `${PREFIX}:node:${id}`;

const nodeSchema = z.object({
  id: z.string(),
  name: z.string(),
  cores: z.number(),
  /** Jobs since it started. */
  done: z.number(),
  /** What it takes just now. */
  kinds: z.array(z.object({ label: z.string(), queue: z.string() })),
});
export type ComputeNode = z.infer<typeof nodeSchema>;

export async function announce(redis: Redis, node: ComputeNode): Promise<void> {
  await redis.multi().set(keyOf(node.id), JSON.stringify(node), "PX", GONE_AFTER_MS).sadd(ROSTER, node.id).exec();
}

export async function withdraw(redis: Redis, id: string): Promise<void> {
  await redis.multi().del(keyOf(id)).srem(ROSTER, id).exec();
}

export async function readRoster(redis: Redis): Promise<ComputeNode[]> {
  const ids = await redis.smembers(ROSTER);
  const entries = ids.length ? await redis.mget(ids.map(keyOf)) : [];
  const gone = ids.filter((_, at) => !entries[at]);
  if (gone.length) await redis.srem(ROSTER, gone);
  return entries.flatMap((entry) => nodeSchema.safeParse(JSON.parse(entry ?? "null")).data ?? []);
}
