import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
} from "node:fs";
import { writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Agent, fetch } from "undici";
import { newId } from "#lib/domain/ids";
import { Problem } from "#lib/domain/problem";
import { networkCause } from "#lib/http/request";

/** In bytes. `total` is 0 when the hub does not say. */
export type DownloadProgress = { received: number; total: number };
export type DownloadOptions = { signal?: AbortSignal; onProgress?: (progress: DownloadProgress) => void };

const ANSWER_MS = 8000;
const SILENCE_MS = 30_000;
/** So that a machine with no way to the hub waits for it once, and not at every command. */
const RETRY_AFTER_MS = 10 * 60_000;
const dispatcher = new Agent({ connectTimeout: ANSWER_MS, headersTimeout: ANSWER_MS, bodyTimeout: SILENCE_MS });

export function modelsFolder(): string {
  if (process.env.STORMDESK_MODELS) return resolve(process.env.STORMDESK_MODELS);
  const caches =
    process.env.XDG_CACHE_HOME ||
    process.env.LOCALAPPDATA ||
    join(homedir(), process.platform === "darwin" ? "Library/Caches" : ".cache");
  return join(/* turbopackIgnore: true */ caches, "stormdesk", "models");
}

export function cachedPath(repository: string, file: string): string {
  return join(/* turbopackIgnore: true */ modelsFolder(), repository, file);
}

const hub = () => (process.env.HF_ENDPOINT || "https://huggingface.co").replace(/\/+$/, "");
const failurePath = (repository: string) => cachedPath(repository, "last-failure.txt");
const ageOf = (path: string) => Date.now() - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0);

/** Why no download from this repository will be tried just now, if there is a reason. */
export function downloadObstacle(repository: string): string | null {
  if (/^(1|true|yes|on)$/i.test(process.env.HF_HUB_OFFLINE ?? ""))
    return `${repository} is not in ${modelsFolder()}, and HF_HUB_OFFLINE forbids downloads.`;
  if (ageOf(failurePath(repository)) > RETRY_AFTER_MS) return null;
  const [address, message] = readFileSync(failurePath(repository), "utf8").split("\n");
  return address === hub() ? (message ?? null) : null;
}

function partsOf(path: string): string[] {
  const names = existsSync(dirname(path)) ? readdirSync(dirname(path)) : [];
  return names
    .filter((name) => name.startsWith(`${basename(path)}.`) && name.endsWith(".part"))
    .map((name) => join(dirname(path), name));
}

/** How far a download has come, whichever process is making it. A part's name holds the size it will reach. */
export function downloadUnderway(repository: string, file: string): DownloadProgress | null {
  const part = partsOf(cachedPath(repository, file)).find((path) => ageOf(path) < SILENCE_MS);
  return part
    ? { received: statSync(part, { throwIfNoEntry: false })?.size ?? 0, total: Number(part.split(".").at(-2)) }
    : null;
}

async function transfer(url: string, path: string, { signal, onProgress }: DownloadOptions): Promise<void> {
  mkdirSync(dirname(path), { recursive: true });
  for (const part of partsOf(path)) if (ageOf(part) > SILENCE_MS) rmSync(part, { force: true });
  const response = await fetch(url, { dispatcher, headers: { "accept-encoding": "identity" }, signal });
  if (!response.ok || !response.body) throw new Error(`it answered ${response.status}`);
  if (response.headers.get("content-type")?.includes("text/html")) throw new Error("it answered with a web page");
  const total = Number(response.headers.get("content-length")) || 0;
  const part = `${path}.${newId()}.${total}.part`;
  try {
    for await (const chunk of response.body) {
      appendFileSync(part, chunk);
      onProgress?.({ received: statSync(part).size, total });
    }
    renameSync(part, path);
  } finally {
    rmSync(part, { force: true });
  }
}

/** The path of a hub file in the cache, fetched first if need be. Throws an `unavailable` problem if it cannot be had. */
export async function download(repository: string, file: string, options: DownloadOptions = {}): Promise<string> {
  const path = cachedPath(repository, file);
  while (!existsSync(path)) {
    const elsewhere = downloadUnderway(repository, file);
    if (elsewhere) {
      options.onProgress?.(elsewhere);
      await sleep(250, undefined, { signal: options.signal });
      continue;
    }
    const obstacle = downloadObstacle(repository);
    if (obstacle) throw new Problem("unavailable", obstacle);
    try {
      await transfer(`${hub()}/${repository}/resolve/main/${file}`, path, options);
    } catch (error) {
      options.signal?.throwIfAborted();
      const cause = networkCause(error).replace(/\s+/g, " ");
      const message = `${repository} could not be downloaded (${cause}). Set HF_ENDPOINT to a mirror, or copy its files to ${cachedPath(repository, "")}.`;
      await writeFile(failurePath(repository), `${hub()}\n${message}`).catch(() => {
        // A folder that cannot be written to fails at once anyway.
      });
      throw new Problem("unavailable", message, { cause: error });
    }
  }
  return path;
}
