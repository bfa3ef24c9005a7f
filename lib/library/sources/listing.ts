import picomatch from "picomatch";
import type { Source } from "#lib/domain/library/source";

export type Fetched = { stamp: string; bytes: Uint8Array; url?: string; contentType?: string };

export type ListedFile = {
  /** Below the source's root. One that ends in a slash is a folder that could not be listed. */
  path: string;
  /** "unchanged" if it still has the stamp `known`, and "gone" if it is listed but no longer there. */
  fetch(known?: string): Promise<Fetched | "unchanged" | "gone">;
};

/** A source as it is now. Making one throws unless the list of files is complete. */
export type Listing = {
  files: ListedFile[];
  /** Still in the source, but past its limit. Their documents stay as they are. */
  passedOver?: string[];
  notes?: string[];
  /** Any file below the root, for the pages that include it. Its stamp is null if there is none. */
  includes?: { stampOf(path: string): Promise<string | null>; load(path: string): Promise<Uint8Array | undefined> };
  commit?: { id: string; urlOf(path: string): string | null };
};

export type ListOptions = { signal: AbortSignal; onProgress(note: string): void };

/** As in `.gitignore`: a pattern without a slash inside holds at any depth, and one that names a folder for all in it. */
function matcher(patterns: string[]): (path: string) => boolean {
  const globs = patterns.flatMap((pattern) => {
    const bare = pattern.normalize("NFC").replace(/^\.?\/|\/$/g, "");
    const anchored = /\/./.test(pattern) ? bare : `**/${bare}`;
    return bare ? [anchored, `${anchored}/**`] : ["**"];
  });
  return picomatch(globs, { dot: true, nonegate: true, noextglob: true });
}

export function pathFilter({ include, exclude }: Pick<Source, "include" | "exclude">): (path: string) => boolean {
  const [included, excluded] = [matcher(include), matcher(exclude)];
  return (path) => !excluded(path) && (include.length === 0 || path.endsWith("/") || included(path));
}
