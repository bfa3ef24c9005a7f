import { headingPathsOf } from "#db/search/search-lookup";
import type { Exemplar } from "#lib/domain/library/document";
import { scopeOf } from "./rank";
import { awaitFreshEmbeddings, judgedHits } from "./retrieve";

const PASSAGES_A_SUBJECT = 30;

/** The tables of contents of the documents that best match the subjects, best first. An earlier subject counts for more. */
export async function findExemplars(input: {
  collectionIds: string[];
  leaveOut?: string[];
  subjects: string[];
  limit: number;
}): Promise<Exemplar[]> {
  await awaitFreshEmbeddings(input.collectionIds);
  const scope = await scopeOf(input.collectionIds, input.leaveOut);
  const documents = new Map<string, { title: string; worth: number }>();
  for (const [place, subject] of input.subjects.filter((subject) => subject.trim()).entries()) {
    const { hits } = await judgedHits(scope, subject, subject, PASSAGES_A_SUBJECT);
    const counted = new Map<string, number>();
    for (const { passage, score } of hits.filter(({ margin }) => margin >= 0)) {
      const { id, title } = passage.document;
      // Each further passage adds half as much, so that a long page does not win by its length.
      const before = counted.get(id) ?? 0;
      counted.set(id, before + 1);
      documents.set(id, { title, worth: (documents.get(id)?.worth ?? 0) + score / 2 ** before / (place + 1) });
    }
  }
  const best = [...documents].sort(([, a], [, b]) => b.worth - a.worth).slice(0, input.limit);
  return Promise.all(
    best.map(async ([documentId, { title }]) => ({ documentId, title, headings: await headingPathsOf(documentId) })),
  );
}
