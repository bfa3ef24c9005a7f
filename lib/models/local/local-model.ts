import type { ChildProcess } from "node:child_process";
import { existsSync } from "node:fs";
import { Problem } from "#lib/domain/problem";
import { forkModule } from "#lib/processes/fork-module";
import { hasQueue } from "../queue/address";
import { isBackground } from "./background";
import { cachedPath, type DownloadOptions, download } from "./download";
import { PINNED_MODELS } from "./pinned";
import { hasRuntime, NO_RUNTIME } from "./runtime";

/** A BERT-like ONNX model on the hub, with `tokenizer.json` and `tokenizer_config.json` at its repository's top. */
export type LocalModel = {
  repository: string;
  /** An ONNX file, or the safetensors of a DeBERTa-v3 classifier, a RoBERTa or a T5. */
  file: string;
  /** Holds the model's files, which are then not downloaded. */
  folder?: string;
  /** Longer input is cut; of a pair, the longer text. */
  maxTokens: number;
  /** `embedding` is the mean over the tokens, at unit length. `spans` is read by `findSpans`. */
  output: "embedding" | "logits" | "spans";
  /** For a T5, whose one logit is the log probability that its reply opens with this token. */
  firstToken?: number;
};
export type ModelInput = string | [string, string];
export type ModelRequest = { id: number; folder: string; model: LocalModel; inputs: ModelInput[]; background: boolean };
export type ModelReply = { id: number; outputs: Float32Array[] } | { id: number; error: string; died?: boolean };

type Running = {
  child: ChildProcess;
  waiting: Map<number, (reply: ModelReply) => void>;
  sent: number;
  idle: NodeJS.Timeout;
};

/** An unused model gives its memory back after this long. */
const IDLE_MS = 10 * 60_000;

// Next.js loads this module several times in one process; they all share one child for each model.
const shared = globalThis as { stormdeskModels?: Map<string, Running> };
shared.stormdeskModels ??= new Map();
const children = shared.stormdeskModels;

const filesOf = ({ file }: LocalModel) => [
  ...(file.endsWith(".safetensors") ? ["config.json"] : []),
  "tokenizer_config.json",
  "tokenizer.json",
  file,
];

export function isDownloaded(model: LocalModel): boolean {
  return filesOf(model).every((file) => existsSync(cachedPath(model.repository, file)));
}

/** Throws an `unavailable` problem if the model cannot be had. Progress is that of the weights. */
export async function downloadModel(model: LocalModel, { signal, onProgress }: DownloadOptions = {}): Promise<void> {
  for (const file of filesOf(model))
    await download(model.repository, file, { signal, onProgress: file === model.file ? onProgress : undefined });
}

/** A child keeps this process alive only while it has work. */
function holdWhileBusy({ child, waiting, idle }: Running): void {
  for (const handle of [child, child.channel]) handle?.[waiting.size ? "ref" : "unref"]();
  idle.refresh();
}

function start(key: string): Running {
  // Its objects are few and die young. V8's usual room for them would add 75 MB to each model.
  const child = forkModule("lib/models/local/model-process.ts", ["--max-semi-space-size=4"]);
  const waiting: Running["waiting"] = new Map();
  const stop = (error: string) => {
    if (children.get(key) === running) children.delete(key);
    clearTimeout(running.idle);
    child.kill();
    for (const [id, settle] of waiting) settle({ id, error, died: true });
  };
  const running: Running = {
    child,
    waiting,
    sent: 0,
    idle: setTimeout(() => waiting.size || stop("it was idle"), IDLE_MS).unref(),
  };
  child.on("message", (reply: ModelReply) => waiting.get(reply.id)?.(reply));
  child.on("error", (error) => stop(error.message));
  child.on("exit", (code, signal) => stop(`its process ended with ${signal ?? code}`));
  children.set(key, running);
  return running;
}

/** `background` work gives way to all other work. Unless it is given, `inBackground` decides. */
export type RunOptions = DownloadOptions & { background?: boolean };

/** An output for each input: from the compute nodes if there are any, else from a child process. */
export async function runModel(
  model: LocalModel,
  inputs: ModelInput[],
  options: RunOptions = {},
): Promise<Float32Array[]> {
  if (!inputs.length) return [];
  const background = options.background ?? isBackground();
  const here = (some: ModelInput[]) => runModelHere(model, some, { ...options, background });
  // Only of a pinned model can a node prove that it has the same files.
  if (!hasQueue() || model.folder || !PINNED_MODELS[model.repository]?.files[model.file]) return here(inputs);
  const { runModelOnNodes } = await import("../queue/jobs");
  return runModelOnNodes(model, inputs, background, here);
}

async function askChild(request: Omit<ModelRequest, "id">): Promise<ModelReply> {
  const running = children.get(request.folder) ?? start(request.folder);
  const id = ++running.sent;
  const reply = await new Promise<ModelReply>((settle) => {
    running.waiting.set(id, settle);
    holdWhileBusy(running);
    running.child.send({ ...request, id } satisfies ModelRequest);
  });
  running.waiting.delete(id);
  holdWhileBusy(running);
  return reply;
}

/** Runs a model in a child process, downloading it first if need be. */
export async function runModelHere(
  model: LocalModel,
  inputs: ModelInput[],
  { background = false, ...options }: RunOptions,
): Promise<Float32Array[]> {
  if (!hasRuntime()) throw new Problem("unavailable", NO_RUNTIME);
  if (!model.folder) await downloadModel(model, options);
  const folder = model.folder ?? cachedPath(model.repository, "");
  const request = { folder, model, inputs, background };
  let reply = await askChild(request);
  // A process that was killed, perhaps for memory, must not leave the rest of a long job unchecked.
  if ("died" in reply) reply = await askChild(request);
  if ("outputs" in reply) return reply.outputs;
  throw new Problem(
    "unavailable",
    `${model.repository} could not be run (${reply.error}). If its files are damaged, ${model.folder ? "replace those in" : "delete"} ${folder}.`,
  );
}
