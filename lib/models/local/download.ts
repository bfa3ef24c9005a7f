import { hash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Problem } from "#lib/domain/problem";
import { isSwitchedOn, networkCause } from "#lib/http/request";
import { PINNED_MODELS } from "./pinned";
import { hasRuntime, NO_RUNTIME } from "./runtime";
import {
  ageOf,
  type DownloadOptions,
  type DownloadProgress,
  isWeights,
  sha256Of,
  transfer,
  transferUnderway,
} from "./transfer";

export type { DownloadOptions, DownloadProgress };

/** So that a machine with no way to the hub waits for it once, and not at every command. */
const RETRY_AFTER_MS = 10 * 60_000;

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
/** A failure is forgotten as soon as one of the settings that could mend it has changed. */
const route = () =>
  hash(
    "sha256",
    [
      hub(),
      ...["HF_TOKEN", "HTTPS_PROXY", "https_proxy", "NODE_EXTRA_CA_CERTS"].map((name) => process.env[name]),
    ].join(),
  );
export const failurePath = (repository: string) => cachedPath(repository, "last-failure.txt");

/** Why no download from this repository will be tried just now, if there is a reason. */
export function downloadObstacle(repository: string): string | null {
  if (!hasRuntime()) return NO_RUNTIME;
  if (isSwitchedOn("HF_HUB_OFFLINE"))
    return `${repository} is not in ${modelsFolder()}, and HF_HUB_OFFLINE forbids downloads.`;
  if (ageOf(failurePath(repository)) > RETRY_AFTER_MS) return null;
  const [address, message] = readFileSync(failurePath(repository), "utf8").split("\n");
  return address === route() ? (message ?? null) : null;
}

/** How far a download has come, whichever process is making it. */
export function downloadUnderway(repository: string, file: string): DownloadProgress | null {
  return transferUnderway(cachedPath(repository, file));
}

/** The paths that this process is fetching. Until the hub answers, nothing on disk shows it. */
const fetching = new Set<string>();

/** The path of a hub file in the cache, fetched first if need be. Throws an `unavailable` problem if it cannot be had. */
export async function download(repository: string, file: string, options: DownloadOptions = {}): Promise<string> {
  const path = cachedPath(repository, file);
  while (!existsSync(path)) {
    const elsewhere = downloadUnderway(repository, file);
    if (elsewhere || fetching.has(path)) {
      if (elsewhere) options.onProgress?.(elsewhere);
      await sleep(250, undefined, { signal: options.signal });
      continue;
    }
    const obstacle = downloadObstacle(repository);
    if (obstacle) throw new Problem("unavailable", obstacle);
    fetching.add(path);
    try {
      const { revision = "main", files } = PINNED_MODELS[repository] ?? {};
      const sha256 = files?.[file];
      const from = (name: string) =>
        transfer({ url: new URL(`${hub()}/${repository}/resolve/${name}/${file}`), path, sha256 }, options);
      // Some mirrors hold only `main`. The checksum still refuses anything but the pinned file.
      await from(revision).catch((error) => (sha256 && error.status === 404 ? from("main") : Promise.reject(error)));
    } catch (error) {
      options.signal?.throwIfAborted();
      const cause = networkCause(error).replace(/\s+/g, " ");
      const message = `${repository} could not be downloaded (${cause}). Set HF_ENDPOINT to a mirror, or copy its files to ${cachedPath(repository, "")}.`;
      await writeFile(failurePath(repository), `${route()}\n${message}`).catch(() => {
        // A folder that cannot be written to fails at once anyway.
      });
      throw new Problem("unavailable", message, { cause: error });
    } finally {
      fetching.delete(path);
    }
  }
  return path;
}

/** Fetches what is missing of a pinned model, and throws a problem unless every file is the pinned one. */
export async function downloadVerified(repository: string, options: DownloadOptions = {}): Promise<void> {
  const files = Object.entries(PINNED_MODELS[repository]?.files ?? {});
  // Weights come last, so that a silent hub is found out by a file that is not long waited for.
  for (const [file, sha256] of files.sort(([a], [b]) => Number(isWeights(a)) - Number(isWeights(b)))) {
    const path = await download(repository, file, options);
    if ((await sha256Of(path)) !== sha256)
      throw new Problem("conflict", `${path} is damaged, or of another revision. Delete it and run this again.`);
  }
}
