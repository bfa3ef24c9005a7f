import { dirname, relative, sep } from "node:path";

/** A folder and each one above it. */
export const foldersUpFrom = (folder: string): string[] =>
  dirname(folder) === folder ? [folder] : [folder, ...foldersUpFrom(dirname(folder))];

export const pathFrom = (folder: string, path: string): string =>
  relative(folder, path).replaceAll(sep, "/").normalize("NFC");
