import { isDeepStrictEqual } from "node:util";
import { asc, eq } from "drizzle-orm";
import { db } from "#db/client";
import { documents, passages } from "#db/schema/library";
import type { PassageContent } from "#lib/domain/library/document";
import { readPassages } from "./passages";

type Reading = {
  title: string;
  url: string | null;
  contentHash: string;
  passages: PassageContent[];
  warnings?: string[];
  readerVersion?: number;
};

/** What a quote depends on: the words, their place, where they are cut, and what governs them. */
const wordingOf = ({ text, headings, page, units }: PassageContent) => [
  text,
  headings,
  page,
  units.map(({ kind, start, end, leadIn, labels = [], parents = [], cells = [] }) => [
    [kind, start, end],
    [leadIn, labels, parents, cells],
  ]),
];

const storedPassages = (documentId: string) =>
  db().select().from(passages).where(eq(passages.documentId, documentId)).orderBy(asc(passages.ordinal)).all();

/** Whether a version that another reader made has this text. Its hash cannot tell: equal blocks may be cut differently. */
export function readsTheSame(documentId: string, reading: Reading): boolean {
  const { title, url } = documents;
  const stored = db().select({ title, url }).from(documents).where(eq(documents.id, documentId)).get();
  if (stored?.title !== reading.title || stored.url !== reading.url) return false;
  return isDeepStrictEqual(readPassages(documentId).map(wordingOf), reading.passages.map(wordingOf));
}

/** A version that reads the same takes the latest warnings, and from a newer reader its links and code languages. */
export function keepReading(documentId: string, reading: Reading, isReadAnew: boolean): void {
  const { contentHash, warnings = [], readerVersion } = reading;
  db().update(documents).set({ contentHash, warnings, readerVersion }).where(eq(documents.id, documentId)).run();
  for (const { id, ordinal } of isReadAnew ? storedPassages(documentId) : []) {
    const { spans, units } = reading.passages[ordinal] ?? {};
    db().update(passages).set({ spans, units }).where(eq(passages.id, id)).run();
  }
}
