import { type ChildProcess, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { tmpdir } from "node:os";
import type { Readable } from "node:stream";
import { launch } from "./app";
import { freePort } from "./nginx";

export const redisServer = ["valkey-server", "redis-server"].find((name) => spawnSync(name, ["-v"]).status === 0);
export const NO_REDIS = "Neither valkey-server nor redis-server is installed.";
/** With characters that a URL has to escape. */
export const QUEUE_PASSWORD = "open/se@same";

/** Gives a function that returns all that the process has printed so far. */
function untilPrinted(child: ChildProcess, stream: Readable, words: string): Promise<() => string> {
  let output = "";
  return new Promise((resolve, reject) => {
    child.on("close", () => reject(new Error(`It ended before it was ready:\n${output}`)));
    stream.on("data", (text) => {
      output += text;
      if (output.includes(words)) resolve(() => output);
    });
  });
}

async function end(child: ChildProcess, signal: NodeJS.Signals): Promise<number | null> {
  if (child.kill(signal)) await once(child, "exit");
  return child.exitCode;
}

export type TestQueue = { url: string; port: number; stop(): Promise<unknown> };

/** A real server on loopback, which stores nothing on disk. */
export async function startQueue(port?: number): Promise<TestQueue> {
  port ??= await freePort();
  const settings = { port, bind: "127.0.0.1", requirepass: QUEUE_PASSWORD, save: "", dir: tmpdir() };
  const args = Object.entries(settings).flatMap(([name, value]) => [`--${name}`, String(value)]);
  const child = spawn(redisServer ?? "redis-server", args);
  await untilPrinted(child, child.stdout, "Ready to accept connections");
  const url = `redis://:${encodeURIComponent(QUEUE_PASSWORD)}@127.0.0.1:${port}`;
  return { url, port, stop: () => end(child, "SIGKILL") };
}

export type TestNode = {
  process: ChildProcess;
  output(): string;
  stop(signal?: NodeJS.Signals): Promise<number | null>;
};

/** A real `stormdesk compute`, which offers what it finds in the `models` folder and downloads nothing. */
export async function startNode(url: string, models: string, dataFolder: string): Promise<TestNode> {
  const env = { STORMDESK_QUEUE_URL: url, STORMDESK_MODELS: models, HF_HUB_OFFLINE: "1" };
  const child = launch(["compute"], dataFolder, { env });
  const output = await untilPrinted(child, child.stderr, "This node is ready.");
  return { process: child, output, stop: (signal = "SIGTERM") => end(child, signal) };
}
