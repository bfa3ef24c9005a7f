import { mkdir, rm } from "node:fs/promises";
import { join, posix } from "node:path";
import { dataFolder } from "#db/folders";
import { isClutter, refuseHidden } from "#lib/domain/library/formats";
import { fileAtCommit } from "#lib/domain/library/repository";
import type { Source } from "#lib/domain/library/source";
import { isProblem, Problem } from "#lib/domain/problem";
import { repositoryAt } from "../git/identity";
import { runGit } from "../git/run-git";
import { checkFileSize } from "../read-file";
import { type Listing, type ListOptions, pathFilter } from "./listing";

const [LINK, SUBMODULE] = ["120000", "160000"];
const FETCHED = "refs/stormdesk/fetched";
const LFS_POINTER = "version https://git-lfs.github.com/spec/";

type TreeEntry = { path: string; mode: string; id: string; size: number };

/** A bare copy of one commit. Nothing is checked out, so no hook, filter or link of the repository's ever acts. */
const copyOf = (sourceId: string) => join(/* turbopackIgnore: true */ dataFolder(), "repositories", sourceId);

export const deleteCopy = (sourceId: string): Promise<void> =>
  rm(copyOf(sourceId), { recursive: true, force: true, maxRetries: 3 });

async function fetchCommit({ id, address, branch }: Source, signal: AbortSignal): Promise<string> {
  const copy = copyOf(id);
  await mkdir(copy, { recursive: true, mode: 0o700 });
  await runGit(copy, ["init", "--quiet", "--bare", "--template="], signal);
  const options = ["--quiet", "--depth=1", "--no-tags", "--no-recurse-submodules", "--no-write-fetch-head"];
  await runGit(copy, ["--git-dir=.", "fetch", ...options, "--", address, `+${branch || "HEAD"}:${FETCHED}`], signal);
  return (await runGit(copy, ["--git-dir=.", "rev-parse", `${FETCHED}^{commit}`], signal)).toString().trim();
}

function explained(error: unknown, { branch }: Source): unknown {
  if (!isProblem(error)) return error;
  if (/couldn't find remote ref/.test(error.message))
    return new Problem("unreadable", `The repository has no ${branch ? `branch or tag “${branch}”` : "commit yet"}.`);
  if (/certificate/i.test(error.message)) {
    const advice = "Git does not read NODE_EXTRA_CA_CERTS: name your authority in GIT_SSL_CAINFO or http.sslCAInfo.";
    return new Problem("unreadable", `${error.message} ${advice}`);
  }
  if (!/could not read (?:Username|Password)|Authentication|Permission denied|Host key/i.test(error.message))
    return error;
  const advice =
    "Check the address, and that `git ls-remote` reads it without asking, as the user that runs Stormdesk.";
  return new Problem("unreadable", `${error.message} ${advice}`);
}

/** The files below `subfolder`, by their paths from there. */
function parseTree(output: Buffer, subfolder: string): Map<string, TreeEntry> {
  const prefix = subfolder && `${subfolder}/`;
  const tree = new Map<string, TreeEntry>();
  for (const line of output.toString().normalize("NFC").split("\0")) {
    const [, mode = "", id = "", size, path] = /^(\d+) \w+ (\w+) +(\S+)\t(.*)$/s.exec(line) ?? [];
    if (path?.startsWith(prefix))
      tree.set(path.slice(prefix.length), { path: path.slice(prefix.length), mode, id, size: Number(size) });
  }
  return tree;
}

export async function listRepository(source: Source, { signal, onProgress }: ListOptions): Promise<Listing> {
  onProgress("Fetching the repository");
  const commit = await fetchCommit(source, signal)
    .catch(async (error) => {
      // A fetch that was killed leaves its locks behind.
      if (!isProblem(error) || !/\.lock\b|corrupt|bad object/.test(error.message)) throw error;
      await deleteCopy(source.id);
      return fetchCommit(source, signal);
    })
    .catch((error) => Promise.reject(explained(error, source)));
  const git = (...args: string[]) => runGit(copyOf(source.id), ["--git-dir=.", ...args], signal);
  const tree = parseTree(await git("ls-tree", "-r", "-z", "--long", commit), source.subfolder);
  if (tree.size === 0 && source.subfolder)
    throw new Problem("unreadable", `The repository has no folder “${source.subfolder}”.`);

  async function fileAt(path: string): Promise<TreeEntry | undefined> {
    const entry = tree.get(path);
    if (entry?.mode !== LINK) return entry?.mode === SUBMODULE ? undefined : entry;
    const target = posix.join(posix.dirname(path), (await git("cat-file", "blob", entry.id)).toString());
    const linked = tree.get(target.normalize("NFC"));
    return linked?.mode === LINK || linked?.mode === SUBMODULE ? undefined : linked;
  }

  async function load({ id, size }: TreeEntry): Promise<Uint8Array> {
    checkFileSize(size);
    const bytes = await git("cat-file", "blob", id);
    if (bytes.toString("latin1", 0, LFS_POINTER.length) !== LFS_POINTER) return bytes;
    throw new Problem(
      "unreadable",
      "It is kept in Git LFS, which is not fetched. Connect a checkout's folder instead.",
    );
  }

  const wanted = pathFilter(source);
  const paths = [...tree.keys()].filter((path) => !isClutter(path) && wanted(path));
  const submodules = paths.filter((path) => tree.get(path)?.mode === SUBMODULE);
  const { remote } = await repositoryAt(source.address);
  return {
    files: paths
      .filter((path) => !submodules.includes(path))
      .map((path) => ({
        path,
        async fetch(known) {
          const entry = await fileAt(path);
          if (!entry) throw new Problem("unreadable", "It is a link, and not to a file inside the source.");
          return entry.id === known ? "unchanged" : { stamp: entry.id, bytes: await load(entry) };
        },
      })),
    notes: submodules.map((path) => `${path} is a submodule, and is not read. Connect its own repository.`),
    includes: {
      stampOf: async (path) => (await fileAt(path))?.id ?? null,
      async load(path) {
        const entry = await fileAt(path);
        if (entry) refuseHidden(entry.path);
        return entry && load(entry);
      },
    },
    commit: { id: commit, urlOf: (path) => remote && fileAtCommit(remote, commit, posix.join(source.subfolder, path)) },
  };
}
