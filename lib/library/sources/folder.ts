import { statSync } from "node:fs";
import { realpath } from "node:fs/promises";
import { join } from "node:path";
import type { Source } from "#lib/domain/library/source";
import { diskProblem, folderEntries, includeFromFolder } from "../entries";
import { type Listing, pathFilter } from "./listing";

/** The change time is in it because a copy or an unpacked archive can keep the size and the modification time. */
function stampOf(path: string): string | null {
  try {
    const { size, mtimeNs, ctimeNs } = statSync(path, { bigint: true });
    return `${size} ${mtimeNs} ${ctimeNs}`;
  } catch {
    return null;
  }
}

export async function listFolder(source: Source): Promise<Listing> {
  const root = await realpath(join(source.address, source.subfolder)).catch(diskProblem);
  const wanted = pathFilter(source);
  const files = (await folderEntries(root))
    .filter(({ origin }) => wanted(origin))
    .map(({ origin, load }) => ({
      path: origin,
      async fetch(known?: string) {
        const stamp = stampOf(join(root, origin));
        return stamp === known ? ("unchanged" as const) : { stamp: stamp ?? "", bytes: await load() };
      },
    }));
  return { files, includes: { stampOf: async (path) => stampOf(join(root, path)), load: includeFromFolder(root) } };
}
