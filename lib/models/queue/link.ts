import { Queue } from "bullmq";
import { newId } from "#lib/domain/ids";
import { causeOf, type QueueAddress } from "./address";
import { connect } from "./connect";
import type { JobKind } from "./kinds";
import { notify } from "./notify";
import { INPUT_SECONDS, inputKey, type JobData, PREFIX, type Reply, replySchema } from "./protocol";
import { type ComputeNode, readRoster } from "./roster";

const WATCH_MS = 1000;
/** A node whose model hangs goes on renewing its lock, so BullMQ never sees that job as stalled. */
const PATIENCE_MS = 5 * 60_000;

const JOB_OPTIONS = {
  attempts: 3,
  backoff: { type: "exponential", delay: 250 },
  removeOnComplete: true,
  removeOnFail: true,
};

/** One process's way to the nodes. Once it has broken it stays closed, and all its jobs have come back undone. */
export type Link = {
  isOpen(): boolean;
  /** A node's output, or undefined if the caller has to do the work, in which case the cause has been told. */
  submit(kind: JobKind, input: string | Buffer, background: boolean): Promise<unknown>;
};

type Pending = { kind: JobKind; addedAt: number; wasMissing: boolean; settle(reply: Reply | null): void };

export function unreachable(address: QueueAddress, error: unknown): string {
  return `The queue at ${address.shown} cannot be used (${causeOf(error, address)}).`;
}

export function workHere(cause: string): undefined {
  notify(`${cause} This machine does the work itself.`);
}

function whyNoNode({ label, queue }: JobKind, nodes: ComputeNode[], address: QueueAddress): string | null {
  const taken = nodes.flatMap(({ kinds }) => kinds);
  if (taken.some((kind) => kind.queue === queue)) return null;
  if (!nodes.length) return `No compute node is connected to ${address.shown}.`;
  return taken.some((kind) => kind.label === label)
    ? `The compute nodes have another version of “${label}”.`
    : `No compute node takes “${label}”.`;
}

export async function openLink(address: QueueAddress): Promise<Link> {
  const redis = await connect(address);
  const replies = await connect(address).catch((error) => {
    redis.disconnect();
    throw error;
  });
  const replyTo = `${PREFIX}:replies:${newId()}`;
  const queues = new Map<string, Queue<JobData>>();
  const pending = new Map<string, Pending>();
  let roster = { readAt: 0, nodes: Promise.resolve<ComputeNode[]>([]) };
  let open = true;

  function close(error: unknown): undefined {
    if (!open) return;
    open = false;
    clearInterval(watching);
    workHere(unreachable(address, error));
    for (const connection of [redis, replies]) connection.disconnect();
    for (const { settle } of pending.values()) settle(null);
  }

  function queueOf({ queue: name }: JobKind): Queue<JobData> {
    const options = { connection: redis, prefix: PREFIX, streams: { events: { maxLen: 100 } } };
    const queue = queues.get(name) ?? new Queue<JobData>(name, options).on("error", close);
    queues.set(name, queue);
    return queue;
  }

  async function rosterAfter(earlier: Promise<ComputeNode[]>): Promise<ComputeNode[]> {
    const [before, now] = await Promise.all([earlier, readRoster(redis)]);
    for (const { id, name } of before)
      if (now.length && !now.some((node) => node.id === id))
        notify(`The compute node ${name} is gone. The others take over its jobs.`);
    return now;
  }

  function nodes(): Promise<ComputeNode[]> {
    if (Date.now() - roster.readAt > WATCH_MS) roster = { readAt: Date.now(), nodes: rosterAfter(roster.nodes) };
    return roster.nodes;
  }

  async function whyTakeBack(id: string, job: Pending): Promise<string | null> {
    const age = Date.now() - job.addedAt;
    if (age > PATIENCE_MS) return "The compute nodes have left a job undone for too long.";
    if (age > 3 * WATCH_MS) {
      await redis.expire(inputKey(id), INPUT_SECONDS);
      const isMissing = (await queueOf(job.kind).getJobState(id)) === "unknown";
      // The first time, its reply may still be on the way.
      if (isMissing && job.wasMissing) return "The queue has lost a job.";
      job.wasMissing = isMissing;
    }
    return whyNoNode(job.kind, await nodes(), address);
  }

  async function lookAfter([id, job]: [string, Pending]): Promise<void> {
    const why = await whyTakeBack(id, job);
    if (!why || !pending.has(id)) return;
    workHere(why);
    await Promise.all([redis.del(inputKey(id)), queueOf(job.kind).remove(id)]);
    job.settle(null);
  }

  let looking = false;
  const watching = setInterval(async () => {
    if (looking) return;
    looking = true;
    await Promise.all(Array.from(pending, lookAfter)).catch(close);
    looking = false;
  }, WATCH_MS).unref();

  async function send(kind: JobKind, input: string | Buffer, background: boolean): Promise<unknown> {
    const why = whyNoNode(kind, await nodes(), address);
    if (why) return workHere(why);
    const id = `job-${newId()}`;
    const { promise: replied, resolve: settle } = Promise.withResolvers<Reply | null>();
    pending.set(id, { kind, addedAt: Date.now(), wasMissing: false, settle });
    // A command stays alive for as long as it has a job out, and no longer.
    watching.ref();
    try {
      await Promise.all([
        redis.set(inputKey(id), input, "EX", INPUT_SECONDS),
        // BullMQ takes a job without a priority before any that has one.
        queueOf(kind).add("job", { replyTo }, { ...JOB_OPTIONS, jobId: id, priority: background ? 1 : 0 }),
      ]);
      const reply = await replied;
      return reply?.error ? workHere(`The compute nodes failed at “${kind.label}” (${reply.error}).`) : reply?.output;
    } finally {
      pending.delete(id);
      if (!pending.size) watching.unref();
    }
  }

  replies.on("message", (_, message) => {
    try {
      const reply = replySchema.parse(JSON.parse(message));
      pending.get(reply.id)?.settle(reply);
    } catch {
      close(new Error("a reply could not be read"));
    }
  });
  for (const connection of [redis, replies])
    connection.on("end", () => close(new Error("the connection was lost"))).stream.unref();
  await replies.subscribe(replyTo).catch(close);

  return { isOpen: () => open, submit: (...job) => send(...job).catch(close) };
}
