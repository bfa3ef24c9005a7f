import { isPictureName } from "#lib/domain/library/formats";
import type { AddResult } from "#lib/domain/library/library";
import type { Source } from "#lib/domain/library/source";
import { isWanted } from "../add-entries";
import type { Listing } from "./listing";

type Held = { folder: string | null; origin: string };

const NAMED = 3;

/** The same for one file under any root. The root of a whole repository ends in a colon. */
const placeOf = (folder: string, origin: string) => `${folder}${folder.endsWith(":") ? "" : "/"}${origin}`;

const some = (paths: string[]) =>
  paths.slice(0, NAMED).join(", ") + (paths.length > NAMED ? ` and ${paths.length - NAMED} more` : "");

/** What a folder's or repository's options left out or doubled, which no single file's result tells. */
export function notesOn(
  { folder, pictures }: Source,
  { files }: Listing,
  results: AddResult[],
  held: Held[],
): string[] {
  const unread = files.map(({ path }) => path).filter((path) => isPictureName(path) && !isWanted(path, pictures));
  const elsewhere = new Set(
    held.flatMap((one) => (one.folder && one.folder !== folder ? [placeOf(one.folder, one.origin)] : [])),
  );
  const doubled = results
    .filter(({ origin, documentId }) => documentId && elsewhere.has(placeOf(folder, origin)))
    .map(({ origin }) => origin);
  return [
    unread.length > 0 && `Pictures are read only if you ask for them (--pictures). Not read: ${some(unread)}.`,
    doubled.length > 0 &&
      `The collection also holds these files under another root, so it has them twice: ${some(doubled)}.`,
  ].filter((note) => note !== false);
}
