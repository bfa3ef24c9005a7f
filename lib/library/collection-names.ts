import { holdingsOf } from "#db/library/document-versions";
import { passagesOfDocument } from "#db/library/passages";
import { type SourceNames, sourceNames } from "#lib/domain/checking/source-names";

/** Enough to tell whose sources they are. */
const SAMPLED_DOCUMENTS = 30;

/** The names that collections use throughout, from the openings of an even sample of their documents. */
export async function collectionNames(collectionIds: string[]): Promise<SourceNames> {
  const holdings = (await Promise.all(collectionIds.map((id) => holdingsOf(id)))).flat();
  const sample = holdings.filter((_, index) => index % Math.ceil(holdings.length / SAMPLED_DOCUMENTS) === 0);
  return sourceNames((await Promise.all(sample.map(({ id }) => passagesOfDocument(id, { to: 5 })))).flat());
}
