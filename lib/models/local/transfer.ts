import { createHash } from "node:crypto";
import {
  appendFileSync,
  createReadStream,
  existsSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  truncateSync,
  utimesSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { newId } from "#lib/domain/ids";
import { retryAfterMs } from "#lib/http/request";

/** In bytes. `total` is 0 when the hub does not say. */
export type DownloadProgress = { received: number; total: number };
export type DownloadOptions = { signal?: AbortSignal; onProgress?: (progress: DownloadProgress) => void };
type HubFile = { url: URL; path: string; sha256: string | undefined };

const ANSWER_MS = 8000;
/** A caching mirror may fetch a whole file before it answers. */
const WEIGHTS_ANSWER_MS = 5 * 60_000;
const SILENCE_MS = 30_000;
const TRIES = 4;
const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 60_000;
const REDIRECTS = 5;

export const isWeights = (file: string) => /\.(?:onnx|safetensors)$/.test(file);
export const ageOf = (path: string) => Date.now() - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0);
const sizeOf = (path: string) => statSync(path, { throwIfNoEntry: false })?.size ?? 0;

/** A part is named FILE.OWNER.TOTAL.part. One that has stopped growing is there for the next download to go on from. */
function partsOf(path: string): string[] {
  const names = existsSync(dirname(path)) ? readdirSync(dirname(path)) : [];
  return names
    .filter((name) => name.startsWith(`${basename(path)}.`) && name.endsWith(".part"))
    .map((name) => join(dirname(path), name));
}

export function transferUnderway(path: string): DownloadProgress | null {
  const part = partsOf(path).find((one) => ageOf(one) < SILENCE_MS);
  return part ? { received: sizeOf(part), total: Number(part.split(".").at(-2)) } : null;
}

export async function sha256Of(path: string): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of createReadStream(path)) hash.update(chunk);
  return hash.digest("hex");
}

/** Follows redirects by hand: the hub states a large file's checksum on the redirect, and the token is for it alone. */
async function ask(start: URL, from: number, signal?: AbortSignal): Promise<{ response: Response; stated?: string }> {
  // Loaded late, so that a command whose models are here does not pay for it.
  const { fetchWith } = await import("#lib/http/proxy");
  const headersTimeout = isWeights(start.pathname) ? WEIGHTS_ANSWER_MS : ANSWER_MS;
  const fetch = fetchWith({ connectTimeout: ANSWER_MS, headersTimeout, bodyTimeout: SILENCE_MS });
  const token = process.env.HF_TOKEN?.trim();
  let stated: string | undefined;
  for (let url = start, hops = 0; ; hops++) {
    const headers = {
      "accept-encoding": "identity",
      ...(from > 0 && { range: `bytes=${from}-` }),
      ...(token && url.origin === start.origin && { authorization: `Bearer ${token}` }),
    };
    const response = await fetch(url, { headers, signal, redirect: "manual" });
    stated ??= response.headers.get("x-linked-etag")?.match(/\b[0-9a-f]{64}\b/)?.[0];
    const location = response.headers.get("location");
    if (!location || response.ok || hops === REDIRECTS) return { response, stated };
    await response.body?.cancel();
    url = new URL(location, url);
  }
}

/** A failure that asking again may get past. */
class Passing extends Error {
  waitMs: number | null = null;
}

function refusalOf({ status, ok, headers }: Response): Error | null {
  if (ok) return headers.get("content-type")?.includes("text/html") ? new Error("it answered with a web page") : null;
  const message = `it answered ${status}${[401, 403, 429].includes(status) ? "; a valid HF_TOKEN may help" : ""}`;
  if (status !== 429 && status < 500) return Object.assign(new Error(message), { status });
  // The hub gives the seconds left of its window as `RateLimit: "resolvers";r=0;t=42`.
  const reset = /\bt=(\d+)/.exec(headers.get("ratelimit") ?? "")?.[1];
  return Object.assign(new Passing(message), {
    waitMs: retryAfterMs({ "retry-after": reset, ...Object.fromEntries(headers) }),
  });
}

async function attempt({ url, path, sha256 }: HubFile, { signal, onProgress }: DownloadOptions): Promise<void> {
  const [left, ...others] = partsOf(path)
    .filter((one) => ageOf(one) > SILENCE_MS)
    .sort((a, b) => sizeOf(b) - sizeOf(a));
  for (const other of others) rmSync(other, { force: true });
  const had = left ? sizeOf(left) : 0;
  const { response, stated } = await ask(url, had, signal);
  const expected = sha256 ?? stated;
  const resumed = response.status === 206;
  // Without a checksum, nothing would show that the two halves are of one version.
  const useless = left && (response.status === 416 || (resumed && !expected));
  const refusal = useless ? new Passing("it would not send the rest") : refusalOf(response);
  if (useless) rmSync(left, { force: true });
  if (refusal) {
    await response.body?.cancel();
    throw refusal;
  }

  const length = Number(response.headers.get("content-length"));
  const total = length ? length + (resumed ? had : 0) : 0;
  const part = `${path}.${newId()}.${total}.part`;
  try {
    if (left) renameSync(left, part);
    appendFileSync(part, "");
    if (!resumed) truncateSync(part);
    for await (const chunk of response.body ?? []) {
      appendFileSync(part, chunk);
      onProgress?.({ received: sizeOf(part), total });
    }
  } catch (cause) {
    if (existsSync(part)) utimesSync(part, 0, 0);
    throw new Passing("it broke off", { cause });
  }
  if (!expected || expected === (await sha256Of(part))) return renameSync(part, path);
  rmSync(part);
  throw new (resumed ? Passing : Error)("what it sent does not match the file's checksum");
}

/** Fetches a file to its path, whole and verified or not at all. */
export async function transfer(file: HubFile, options: DownloadOptions): Promise<void> {
  mkdirSync(dirname(file.path), { recursive: true });
  for (let tried = 1; !existsSync(file.path); tried++) {
    await attempt(file, options).catch((error) => {
      const waitMs = error.waitMs ?? FIRST_WAIT_MS * 2 ** (tried - 1);
      if (!(error instanceof Passing) || tried === TRIES || waitMs > LONGEST_WAIT_MS) throw error;
      return sleep(waitMs, undefined, { signal: options.signal });
    });
  }
}
