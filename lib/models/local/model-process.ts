import { availableParallelism } from "node:os";
import type { Tokenizer } from "@huggingface/tokenizers";
import type { ModelReply, ModelRequest } from "./local-model";
import { type Network, networkOf } from "./network";
import { Session } from "./session";
import { readTokenizer, type Tokens, tokenize } from "./tokenizer";

/**
 * Sessions side by side keep the cores busier than the threads of one do, but each has its own copy of the weights. So
 * only a small model gets several, and only once work has been waiting for longer than a session takes to start.
 */
const SEVERAL = { most: 4, belowBytes: 150e6, afterMs: 250 };
const MOST_THREADS = 4;

type Job = ModelRequest & { taken: number; left: number; outputs: Float32Array[] };
type Part = { job: Job; at: number; tokens: Tokens };
type Loaded = { network: Network; tokenizer: Tokenizer };

const jobs = new Set<Job>();
const idle: Session[] = [];
let loaded: Loaded | undefined;
let loading: Promise<void> | undefined;
let sessions = 0;
let behindMs = 0;

const mostSessions = ({ bytes }: Network) =>
  bytes < SEVERAL.belowBytes ? Math.min(SEVERAL.most, availableParallelism()) : 1;

function finish(job: Job, reply: ModelReply): void {
  if (jobs.delete(job)) process.send?.(reply, () => {});
}

function fail(failed: Iterable<Job>, error: unknown): void {
  for (const job of failed) finish(job, { id: job.id, error: error instanceof Error ? error.message : String(error) });
}

function load(session: Session, network: Network): Promise<void> {
  const threads = Math.min(MOST_THREADS, Math.floor(availableParallelism() / mostSessions(network)));
  return session.load(network.graph, network.folder, threads);
}

async function start({ folder, model }: Job): Promise<void> {
  const session = new Session();
  try {
    const network = await networkOf(folder, model, session);
    // The tokenizer is read while the session's thread loads the weights.
    const [weights, tokenizer] = await Promise.allSettled([load(session, network), Promise.try(readTokenizer, folder)]);
    if (weights.status === "rejected") throw weights.reason;
    if (tokenizer.status === "rejected") throw tokenizer.reason;
    loaded = { network, tokenizer: tokenizer.value };
    sessions = idle.push(session);
  } catch (error) {
    // A failure is not remembered, since the files may be mended meanwhile.
    fail(jobs, error);
    void session.close();
  }
  loading = undefined;
  dispatch();
}

async function addSession(network: Network): Promise<void> {
  sessions++;
  behindMs = 0;
  const session = new Session();
  // Without it, the others do the work.
  await load(session, network).then(
    () => idle.push(session),
    () => session.close(),
  );
  dispatch();
}

const waiting = (): Job[] => [...jobs].filter(({ taken, inputs }) => taken < inputs.length);

/** The oldest inputs, of whatever jobs. Background work waits while there is any other. */
function nextBatch({ network, tokenizer }: Loaded): Part[] {
  const all = waiting();
  const urgent = all.filter(({ background }) => !background);
  const batch: Part[] = [];
  let room = network.batchTokens;
  for (const job of urgent.length ? urgent : all) {
    while (room > 0 && job.taken < job.inputs.length) {
      const at = job.taken++;
      const tokens = tokenize(tokenizer, job.inputs[at] ?? "", job.model.maxTokens);
      batch.push({ job, at, tokens });
      room -= tokens.ids.length;
    }
  }
  return batch;
}

async function run(session: Session, network: Network, batch: Part[]): Promise<void> {
  const started = performance.now();
  try {
    const inputs = batch.map(({ tokens }) => tokens);
    const outputs = network.outputs(await session.run(network.feeds(inputs)), inputs);
    for (const [row, { job, at }] of batch.entries()) {
      job.outputs[at] = outputs[row] as Float32Array;
      if (--job.left === 0) finish(job, { id: job.id, outputs: job.outputs });
    }
  } catch (error) {
    fail(
      batch.map(({ job }) => job),
      error,
    );
  }
  idle.push(session);
  dispatch();
  behindMs = waiting().length ? behindMs + performance.now() - started : 0;
  if (behindMs > SEVERAL.afterMs && sessions < mostSessions(network)) await addSession(network);
}

function dispatch(): void {
  const [first] = jobs;
  if (!loaded && first) loading ??= start(first);
  while (loaded && idle.length) {
    const batch = nextBatch(loaded);
    if (!batch.length) return;
    void run(idle.pop() as Session, loaded.network, batch);
  }
}

process.on("message", (request: ModelRequest) => {
  jobs.add({ ...request, taken: 0, left: request.inputs.length, outputs: [] });
  dispatch();
});
process.on("disconnect", async () => {
  // Weights that are being prepared are finished. An orderly exit would abort noisily in a thread that is running.
  await loading;
  process.kill(process.pid, "SIGKILL");
});
