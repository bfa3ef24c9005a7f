import { realpath } from "node:fs/promises";
import { isAbsolute, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { foldersOf, rememberPath, renameFolders } from "#db/library/folders";
import { type Remote, remoteOf } from "#lib/domain/library/repository";
import { runGit } from "./run-git";

const MOST_CLONES_OF_CLONES = 5;

/** `names` are what the repository is known by, the best first. */
type Repository = { remote: Remote | null; names: string[] };

const ask = (folder: string, ...args: string[]) =>
  runGit(folder, args).then(
    (output) => output.toString().trimEnd(),
    () => null,
  );

/** Follows a clone to where it came from. One that came from nowhere is known by its first commit. */
export async function repositoryAt(address: string, hops = 0): Promise<Repository> {
  const remote = remoteOf(address);
  if (remote) return { remote, names: [remote.name] };
  const folder = address.startsWith("file://") ? fileURLToPath(address) : address;
  const [origin, roots] = await Promise.all([
    ask(folder, "config", "--local", "--get", "remote.origin.url"),
    ask(folder, "rev-list", "--max-parents=0", "--first-parent", "HEAD", "--"),
  ]);
  const source = origin && (remoteOf(origin) || origin.startsWith("file://") ? origin : resolve(folder, origin));
  const cloned = source && hops < MOST_CLONES_OF_CLONES ? await repositoryAt(source, hops + 1) : null;
  return { remote: cloned?.remote ?? null, names: [...(cloned?.names ?? []), ...(roots ? [roots] : [])] };
}

export const repositoryFolder = (name: string, subfolder: string): string => `git:${name}:${subfolder}`;

/** What a folder on disk is known by, the best first: its place in a repository, and last its path. */
export async function namesOfFolder(path: string): Promise<string[]> {
  const real = await realpath(path).catch(() => path);
  const [top, prefix = ""] = (await ask(real, "rev-parse", "--show-toplevel", "--show-prefix"))?.split("\n") ?? [];
  const { names } = top ? await repositoryAt(top) : { names: [] };
  return [...names.map((name) => repositoryFolder(name, prefix.replace(/\/$/, "").normalize("NFC"))), real];
}

/**
 * The name under which a folder's documents are held. Those held under one of its other names, under the name that
 * it had the last time, or under the path of another checkout, are moved to it.
 */
export async function settleFolder(collectionId: string, [best = "", ...others]: string[]): Promise<string> {
  const held = (await foldersOf(collectionId)).filter((folder) => folder !== best);
  const ownPath = [best, ...others].find(isAbsolute);
  const last = ownPath && (await rememberPath(collectionId, ownPath, best));
  const same = held.filter((folder) => others.includes(folder) || folder === last);
  for (const path of best.startsWith("git:") ? held.filter(isAbsolute) : []) {
    if ((await namesOfFolder(path))[0] === best) same.push(path);
  }
  if (same.length) await renameFolders(collectionId, same, best);
  return best;
}
