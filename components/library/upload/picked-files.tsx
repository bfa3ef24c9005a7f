import { isUnwanted, type Keep } from "#lib/domain/library/formats";
import type { Picked } from "./send-file";

/** `path` starts with the folder's name, if the file came in one. */
function pick(file: File, path: string, keep?: Keep): Picked[] {
  const [first = "", ...below] = path.normalize("NFC").split("/").filter(Boolean);
  if (below.length === 0) return [{ file, origin: first }];
  return isUnwanted(below.join("/"), keep) ? [] : [{ file, origin: below.join("/"), folder: first }];
}

export const chosenFiles = (files: FileList | null, keep?: Keep): Picked[] =>
  [...(files ?? [])].flatMap((file) => pick(file, file.webkitRelativePath || file.name, keep));

async function filesBelow(entry: FileSystemEntry, keep?: Keep): Promise<Picked[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return pick(file, entry.fullPath, keep);
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Picked[][] = [];
  // A browser hands over a folder's entries a hundred at a time.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return found.flat();
    const wanted = batch.filter(({ name }) => !isUnwanted(name, keep));
    found.push(...(await Promise.all(wanted.map((one) => filesBelow(one, keep)))));
  }
}

/** Call it during the drop event: the items are gone once that has returned. */
export async function droppedFiles({ items }: DataTransfer, keep?: Keep): Promise<Picked[]> {
  const dropped = [...items].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? filesBelow(entry, keep) : file ? pick(file, file.name) : [];
  });
  return (await Promise.all(dropped)).flat();
}
