import { isZip } from "#lib/domain/library/formats";
import type { AddResult } from "#lib/domain/library/library";
import { addEntries, type Destination, zipAsFolder } from "./add-entries";
import { addFile, refusal } from "./add-file";

/** Sets a browser's folders, of which only the name is known, apart from those on the server's disk. */
export const uploadedFolder = (name: string): string => `upload:${name}`;

/** A file from a browser. `folder` is the name of the folder that it was dropped in with. */
export type Upload = { origin: string; folder?: string; bytes: Uint8Array };

export async function* addUpload(
  { origin, folder, bytes }: Upload,
  destination: Destination,
): AsyncGenerator<AddResult[]> {
  try {
    if (folder)
      yield* addEntries([{ origin, load: async () => bytes }], { ...destination, folder: uploadedFolder(folder) });
    else if (isZip(origin))
      yield* addEntries(
        await zipAsFolder(bytes, origin, destination.collectionId),
        { ...destination, folder: uploadedFolder(origin) },
        true,
      );
    else yield await addFile({ ...destination, origin, bytes });
  } catch (error) {
    yield [refusal(origin, error)];
  }
}
