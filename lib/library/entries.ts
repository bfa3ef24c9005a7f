import { existsSync } from "node:fs";
import { readdir, readFile, realpath, stat } from "node:fs/promises";
import { join, relative } from "node:path";
import { isClutter, refuseHidden } from "#lib/domain/library/formats";
import { messageOf, Problem } from "#lib/domain/problem";
import type { Include } from "./block";
import { checkFileSize } from "./read-file";

/** A file in a folder or zip. It is loaded only when its turn comes, and `load` says why if it cannot be. */
export type Entry = { origin: string; load(): Promise<Uint8Array> };

const CAUSES: Record<string, string> = {
  ENOENT: "There is no such file or folder.",
  EACCES: "You have no permission to read it.",
  ENOTDIR: "There is no such file or folder.",
};

export function diskProblem(error: unknown): never {
  throw new Problem("unreadable", CAUSES[(error as NodeJS.ErrnoException).code ?? ""] ?? messageOf(error));
}

export async function loadFile(path: string): Promise<Uint8Array> {
  const found = await stat(path).catch(diskProblem);
  if (!found.isFile())
    throw new Problem(
      "unreadable",
      found.isDirectory() ? "It is a folder, and not a file." : "It is not an ordinary file.",
    );
  checkFileSize(found.size);
  return readFile(path).catch(diskProblem);
}

async function loadInside(folder: string, path: string): Promise<Uint8Array> {
  const real = await realpath(join(folder, path)).catch(diskProblem);
  if (real.startsWith(join(folder, "/"))) return loadFile(real);
  throw new Problem("unreadable", "It is a link to a file outside the folder. Add that file by its own path.");
}

/** `folder` is a real path. */
export const includeFromFolder =
  (folder: string): Include =>
  async (path) => {
    if (!existsSync(join(folder, path))) return undefined;
    const bytes = await loadInside(folder, path);
    refuseHidden(relative(folder, await realpath(join(folder, path))));
    return bytes;
  };

/** Every file below a folder, by name. A link is followed only if it stays inside the folder. */
export async function folderEntries(folder: string, below = ""): Promise<Entry[]> {
  const found = await readdir(join(folder, below), { withFileTypes: true }).catch(diskProblem);
  const entries: Entry[][] = [];
  for (const child of found.toSorted((a, b) => (a.name < b.name ? -1 : 1))) {
    const path = below ? `${below}/${child.name}` : child.name;
    // macOS writes "é" as two characters, and other systems as one.
    const origin = path.normalize("NFC");
    if (isClutter(child.name)) continue;
    if (child.isDirectory()) {
      entries.push(
        await folderEntries(folder, path).catch((error) => [
          { origin: `${origin}/`, load: () => Promise.reject(error) },
        ]),
      );
      continue;
    }
    entries.push([{ origin, load: () => loadInside(folder, path) }]);
  }
  return entries.flat();
}
