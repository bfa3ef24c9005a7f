import { realpath, stat } from "node:fs/promises";
import { isAbsolute, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { holdingsOf } from "#db/library/document-versions";
import { deleteSource, saveSource } from "#db/library/sources";
import { remoteOf } from "#lib/domain/library/repository";
import type { Source } from "#lib/domain/library/source";
import { Problem } from "#lib/domain/problem";
import { hasCredentials } from "#lib/domain/sharing/private-address";
import { diskProblem } from "../entries";
import { namesOfFolder, repositoryAt, repositoryFolder, settleFolder } from "../git/identity";
import { removeDocuments } from "../remove";
import { deleteCopy } from "./git";

type Location = Pick<Source, "kind" | "address" | "subfolder">;

async function existingFolder(path: string): Promise<string> {
  if (!isAbsolute(path)) throw new Problem("invalid", "Give the folder's whole path, such as /srv/handbook.");
  const real = await realpath(path).catch(diskProblem);
  if ((await stat(real)).isDirectory()) return real;
  throw new Problem("invalid", "This is a file. Connect its folder, or add the file by itself.");
}

/** The address as it is stored. No error repeats it, since it may hold a password. */
async function checkedAddress({ kind, address }: Location): Promise<string> {
  const url = URL.parse(address);
  const isWeb = /^https?:$/.test(url?.protocol ?? "");
  if (url?.password || (isWeb && hasCredentials(address)) || /^[^/]*:(?!\/\/)[^/]*@[^/]*:/.test(address)) {
    const instead = kind === "git" ? "Git's own credential helper or ssh key is used." : "Only open pages are read.";
    throw new Problem("invalid", `Leave the user name, password or token out of the address. ${instead}`);
  }
  if (kind === "folder") return existingFolder(address);
  if (kind === "sitemap") {
    if (url && isWeb) return url.href.replace(/#.*/, "");
    throw new Problem(
      "invalid",
      "Give the site's or sitemap's whole address, such as https://example.com/sitemap.xml.",
    );
  }
  if (url?.protocol === "file:" && !url.host) return pathToFileURL(await existingFolder(fileURLToPath(url))).href;
  if (isAbsolute(address)) return pathToFileURL(await existingFolder(address)).href;
  if (/^(?:www\.)?(?:github|gitlab)\.com\/[^/]+\/.+\/(?:tree|blob)\//.test(remoteOf(address)?.name ?? ""))
    throw new Problem(
      "invalid",
      "This is a page of the repository. Give its own address, and the branch and subfolder.",
    );
  if (remoteOf(address) && /^\w[^\s?#]*$/.test(address)) return address;
  throw new Problem("invalid", "Give a repository's https, ssh, git or file address, as you would to git clone.");
}

/** What a source's documents may be held under, the best first. */
export async function namesOfSource({ kind, address, subfolder }: Location): Promise<string[]> {
  if (kind === "sitemap") return [`site:${address}:${subfolder}`];
  if (kind === "folder") return namesOfFolder(join(address, subfolder));
  const { names } = await repositoryAt(address);
  return [...names, address].map((name) => repositoryFolder(name, subfolder));
}

/** Refuses a source that cannot be right before anything is stored, and gives the function that remembers it. */
export async function checkSource(
  fields: Omit<Source, "id" | "folder" | "collectionId">,
  change: boolean,
): Promise<(collectionId: string) => Promise<Source>> {
  if (fields.branch && fields.kind !== "git") throw new Problem("invalid", "Only a git repository has a branch.");
  const checked = { ...fields, address: await checkedAddress(fields) };
  const names = await namesOfSource(checked);
  return async (collectionId) =>
    saveSource({ ...checked, collectionId, folder: await settleFolder(collectionId, names) }, names, change);
}

/** Its documents stay as ordinary ones, unless `remove` is set. Gives how many were removed. */
export async function disconnectSource(source: Source, remove = false): Promise<number> {
  await deleteSource(source.id);
  await deleteCopy(source.id);
  const held = remove ? (await holdingsOf(source.collectionId)).filter(({ folder }) => folder === source.folder) : [];
  await removeDocuments(held.map(({ id }) => id));
  return held.length;
}
