import { passagesOfDocument } from "#db/library/passages";
import { codeHash } from "#lib/checking/code-hash";
import { disagreementOf } from "#lib/checking/disagreement";
import type { Pair, Place } from "#lib/domain/disagreements/entry";
import { type Evidence, evidenceAt } from "#lib/domain/run/research";
import { collectionNames } from "#lib/library/collection-names";
import { candidateFinder } from "./candidates";

/** A document counts as compared until it has a new version, or the code that judges it has. */
export const stepKeyOf = (documentId: string): string => `${codeHash().slice(0, 16)}/${documentId}`;

export const placeOf = ({ passage, fact }: Evidence): Place => ({ passageId: passage.id, start: fact.start });

/** Makes a function that finds where one document disagrees with the rest of its collection. */
export async function documentComparer(
  collectionId: string,
  signal: AbortSignal,
): Promise<(documentId: string) => Promise<Pair[]>> {
  const names = await collectionNames([collectionId]);
  const candidatesOf = candidateFinder(collectionId, names.common, signal);
  return async (documentId) => {
    const pairs: Pair[] = [];
    const passages = await passagesOfDocument(documentId);
    const sentences = passages.flatMap((passage) => passage.units.map((unit) => evidenceAt(passage, unit)));
    for await (const [one, other] of candidatesOf(sentences)) {
      const found = await disagreementOf(one, other, { names, signal });
      if (found) pairs.push({ places: [placeOf(one), placeOf(other)], strength: found.strength });
    }
    return pairs;
  };
}
