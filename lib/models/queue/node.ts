import { availableParallelism, hostname } from "node:os";
import { type Job, Worker } from "bullmq";
import { Redis } from "ioredis";
import { newId } from "#lib/domain/ids";
import { messageOf, Problem } from "#lib/domain/problem";
import { causeOf, type QueueAddress } from "./address";
import type { JobKind } from "./kinds";
import { inputKey, type JobData, PREFIX, type Reply } from "./protocol";
import { announce, HEARTBEAT_MS, withdraw } from "./roster";

// A dead node's jobs go to another within the sum of these. Models run off this thread, so it renews its locks in time.
const STALLING = { lockDuration: 4000, stalledInterval: 1000, maxStalledCount: 2 };
/** A broken node fails at once, and would otherwise take every job from the sound ones. */
const REST_MS = 30_000;
const REFUSED = /^(?:WRONGPASS|NOAUTH|NOPERM|ERR)\b/;

/** How a node does one kind of job. Its output travels as JSON. */
export type Service = JobKind & { concurrency: number; run(input: Buffer, background: boolean): Promise<unknown> };

export type RunningNode = {
  serve(service: Service): Promise<void>;
  /** Finishes the jobs in hand, and leaves. */
  stop(): Promise<void>;
};

/** False too where the server does not tell, as hosted ones may not. */
async function savesToDisk(redis: Redis): Promise<boolean> {
  const read = (name: string) =>
    redis.config("GET", name).then(
      (reply) => Object.values(Object(reply)).at(-1),
      () => "",
    );
  return Boolean(await read("save")) || (await read("appendonly")) === "yes";
}

/** Waits until the queue is there, and connects again whenever it is lost. Throws if the server refuses this node. */
export async function joinQueue(address: QueueAddress, say: (message: string) => void): Promise<RunningNode> {
  // BullMQ's workers need commands to wait for a connection, and not to fail.
  const redis = new Redis({ ...address.options, maxRetriesPerRequest: null, retryStrategy: () => 1000 });
  const served = new Map<Worker, JobKind>();
  const self = { id: newId(), name: `${hostname()}-${process.pid}`, cores: availableParallelism(), done: 0 };
  let trouble = "";
  let stopped = false;

  function complain(error: unknown): void {
    const cause = causeOf(error, address);
    if (cause !== trouble && !stopped) say(`The queue at ${address.shown} cannot be used (${cause}). Trying again.`);
    trouble = cause;
  }

  await new Promise((resolve, reject) => {
    let joined = false;
    redis.on("ready", () => {
      say(`Connected to the queue at ${address.shown}`);
      [joined, trouble] = [true, ""];
      resolve(null);
    });
    redis.on("error", (error) => {
      if (joined || !REFUSED.test(error.message)) return complain(error);
      redis.disconnect();
      const cause = causeOf(error, address);
      reject(new Problem("forbidden", `${address.shown} refused this node (${cause}). Check STORMDESK_QUEUE_URL.`));
    });
  });

  if (await savesToDisk(redis))
    say('The queue saves to disk, so it may keep source text. Start it with --save "" --appendonly no.');

  async function beat(): Promise<void> {
    const kinds = [...served].flatMap(([worker, kind]) => (worker.isPaused() ? [] : kind));
    if (redis.status === "ready" && !stopped) await announce(redis, { ...self, kinds }).catch(complain);
  }
  const heartbeat = setInterval(beat, HEARTBEAT_MS);
  await beat();

  async function reply({ id = "", data }: Job<JobData>, answer: Omit<Reply, "id">): Promise<void> {
    await redis
      .multi()
      .del(inputKey(id))
      .publish(data.replyTo, JSON.stringify({ id, ...answer }))
      .exec();
  }

  async function serve({ label, queue, concurrency, run }: Service): Promise<void> {
    async function rest(cause: string): Promise<void> {
      if (worker.isPaused()) return;
      say(`“${label}” failed, and is left to other machines for ${REST_MS / 1000} s. ${cause}`);
      await worker.pause(true);
      setTimeout(() => stopped || worker.resume(), REST_MS).unref();
      await beat();
    }

    async function perform(job: Job<JobData>): Promise<void> {
      const input = await redis.getBuffer(inputKey(job.id ?? ""));
      // Its host has gone or has taken it back.
      if (!input) return;
      const output = await run(input, Boolean(job.opts.priority)).catch(async (error) => {
        await rest(messageOf(error));
        // BullMQ stores the message, and the true one could quote the input.
        throw new Error(`see the output of the node ${self.name}`);
      });
      await reply(job, { output });
      self.done++;
    }

    const options = { connection: redis, prefix: PREFIX, name: self.name, concurrency };
    const worker = new Worker<JobData>(queue, perform, { ...options, ...STALLING });
    worker.on("error", (error) => redis.status === "ready" && say(`“${label}”: ${causeOf(error, address)}`));
    worker.on("failed", (job, { message }) => {
      // Set only when no attempt is left.
      if (job?.finishedOn) reply(job, { error: message }).catch(complain);
    });
    served.set(worker, { label, queue });
    await worker.waitUntilReady();
    await beat();
  }

  async function stop(): Promise<void> {
    stopped = true;
    clearInterval(heartbeat);
    if (redis.status === "ready") {
      await Promise.all(Array.from(served.keys(), (worker) => worker.close()));
      await withdraw(redis, self.id);
    }
    redis.disconnect();
  }

  return { serve, stop };
}
