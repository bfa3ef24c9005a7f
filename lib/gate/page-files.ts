import { existsSync } from "node:fs";
import { realpath, stat } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { formatOfName, isPictureName } from "#lib/domain/library/formats";
import { Problem } from "#lib/domain/problem";
import { citationsFileOf, isCitationsFile } from "#lib/domain/verification/citations-name";
import { diskProblem, folderEntries, includeFromFolder, loadFile } from "#lib/library/entries";
import { namesOfFolder } from "#lib/library/git/identity";
import type { PageFile } from "#lib/verify/verify-files";
import { dismissalsFor, dismissedKeys } from "./dismissals-file";

/** One that ends in a slash is a subfolder that could not be listed. */
const mayBePage = (origin: string) => origin.endsWith("/") || (formatOfName(origin) && !isPictureName(origin));

async function pagesAt(path: string): Promise<PageFile[]> {
  const real = await realpath(path).catch(() =>
    Promise.reject(new Problem("not-found", `There is no file or folder ${path}.`)),
  );
  const inFolder = (await stat(real).catch(diskProblem)).isDirectory();
  const root = inFolder ? real : dirname(real);
  const folders = await namesOfFolder(root);
  const placesOf = (origin: string) => folders.map((folder) => `${folder}${/[:/]$/.test(folder) ? "" : "/"}${origin}`);
  const include = includeFromFolder(root);
  const whereIs = (origin: string) => ({ places: placesOf(origin), folder: { path: origin, include, placesOf } });
  if (!inFolder) return [{ name: path, ...whereIs(basename(real)), load: () => loadFile(real) }];
  return (await folderEntries(real))
    .filter(({ origin }) => mayBePage(origin))
    .map(({ origin, load }) => ({ name: join(path, origin), ...whereIs(origin), inFolder, load }));
}

/** The files named and the documents in the folders named, each once, with their citations files and dismissals. */
export async function pageFilesAt(paths: string[]): Promise<PageFile[]> {
  const pages = new Map<string | undefined, PageFile>();
  // A list of changed files names a citations file as well, or in place of its page.
  const named = paths.map((path) =>
    isCitationsFile(path) ? path.replace(/\.([^/\\]+)\.citations\.yml$/, "$1") : path,
  );
  for (const path of named) for (const page of await pagesAt(path)) pages.set(page.places?.at(-1), page);
  const keysOf = dismissedKeys(await dismissalsFor(named));
  return [...pages.values()].flatMap((page) => {
    const name = citationsFileOf(page.name);
    const citations = existsSync(name) ? [{ name, load: () => loadFile(name) }] : [];
    return [{ ...page, dismissed: keysOf(page.name) }, ...citations];
  });
}
