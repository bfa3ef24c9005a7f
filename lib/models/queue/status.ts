import { Queue } from "bullmq";
import type { Redis } from "ioredis";
import type { QueueStatus } from "#lib/domain/models/queue-status";
import { isProblem } from "#lib/domain/problem";
import { PINNED_MODELS } from "../local/pinned";
import { ocrLanguages } from "../ocr/languages";
import { type QueueAddress, queueAddress } from "./address";
import { connect } from "./connect";
import { type JobKind, modelKind, ocrKind } from "./kinds";
import { unreachable } from "./link";
import { PREFIX } from "./protocol";
import { readRoster } from "./roster";

async function backlogOf(redis: Redis, { queue: name }: JobKind): Promise<{ waiting: number; active: number }> {
  // The count below fails with the same error.
  const queue = new Queue(name, { connection: redis, prefix: PREFIX, skipMetasUpdate: true }).on("error", () => {});
  const [waiting, active] = await Promise.all([
    queue.getJobCountByTypes("waiting", "prioritized", "delayed"),
    queue.getActiveCount(),
  ]).finally(() => queue.close());
  return { waiting, active };
}

async function read(address: QueueAddress): Promise<QueueStatus> {
  const redis = await connect(address);
  try {
    const ours = [...Object.keys(PINNED_MODELS).map(modelKind), ocrKind(ocrLanguages())];
    const isOurs = ({ queue }: JobKind) => ours.some((kind) => kind.queue === queue);
    const roster = await readRoster(redis);
    const nodes = roster.map(({ kinds, ...node }) => ({
      ...node,
      takes: kinds.filter(isOurs).map(({ label }) => label),
      differs: kinds.filter((kind) => !isOurs(kind)).map(({ label }) => label),
    }));
    const kinds = ours.map(async (kind) => ({
      label: kind.label,
      nodes: nodes.filter(({ takes }) => takes.includes(kind.label)).length,
      ...(await backlogOf(redis, kind)),
    }));
    return {
      state: "connected",
      address: address.shown,
      nodes: nodes.sort((a, b) => a.name.localeCompare(b.name) || a.id.localeCompare(b.id)),
      kinds: await Promise.all(kinds),
    };
  } finally {
    redis.disconnect();
  }
}

/** The nodes and the backlog as they are now. */
export async function queueStatus(): Promise<QueueStatus> {
  try {
    const address = queueAddress();
    return await read(address).catch((error) => ({ state: "unusable", message: unreachable(address, error) }));
  } catch (error) {
    if (!isProblem(error)) throw error;
    return { state: "unusable", message: error.message };
  }
}
