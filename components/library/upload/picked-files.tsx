import { isClutter } from "#lib/domain/library/formats";
import type { Picked } from "./send-file";

/** `path` starts with the folder's name, if the file came in one. */
function pick(file: File, path: string): Picked[] {
  const [first = "", ...below] = path.normalize("NFC").split("/").filter(Boolean);
  if (below.length === 0) return [{ file, origin: first }];
  return isClutter(below.join("/")) ? [] : [{ file, origin: below.join("/"), folder: first }];
}

export const chosenFiles = (files: FileList | null): Picked[] =>
  [...(files ?? [])].flatMap((file) => pick(file, file.webkitRelativePath || file.name));

async function filesBelow(entry: FileSystemEntry): Promise<Picked[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return pick(file, entry.fullPath);
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Picked[][] = [];
  // A browser hands over a folder's entries a hundred at a time.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return found.flat();
    found.push(...(await Promise.all(batch.filter(({ name }) => !isClutter(name)).map(filesBelow))));
  }
}

/** Call it during the drop event: the items are gone once that has returned. */
export async function droppedFiles({ items }: DataTransfer): Promise<Picked[]> {
  const dropped = [...items].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? filesBelow(entry) : file ? pick(file, file.name) : [];
  });
  return (await Promise.all(dropped)).flat();
}
