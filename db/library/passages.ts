import { and, asc, eq, gte, lt, ne, type SQL, sql } from "drizzle-orm";
import { db } from "#db/client";
import { collections, documents, pagePictures, passages } from "#db/schema/library";
import type { Passage } from "#lib/domain/library/document";
import { withUnitScopes } from "#lib/domain/library/unit-scope";
import { resolveSpans } from "#lib/domain/text/addresses";
import { documentColumns, toDocument } from "./documents";

function selectPassages(condition: SQL): Passage[] {
  return db()
    .select({ passage: passages, document: documentColumns, baseUrl: collections.baseUrl, scanned: pagePictures.page })
    .from(passages)
    .innerJoin(documents, eq(documents.id, passages.documentId))
    .leftJoin(collections, eq(collections.id, documents.collectionId))
    .leftJoin(pagePictures, and(eq(pagePictures.documentId, documents.id), eq(pagePictures.page, passages.page)))
    .where(condition)
    .orderBy(asc(passages.ordinal))
    .all()
    .map(({ passage: { row: _row, documentId: _documentId, ...passage }, document, baseUrl, scanned }) => ({
      ...passage,
      ...(scanned !== null && { recognised: true as const }),
      spans: resolveSpans(passage.spans, { ...document, baseUrl }),
      document: toDocument(document, baseUrl),
    }));
}

const between = (documentId: string, from: number, to: number): Passage[] =>
  selectPassages(
    sql`${passages.documentId} = ${documentId} and ${passages.ordinal} >= ${from} and ${passages.ordinal} < ${to}`,
  );

/** Passages on either side. A section can be a table of 50,000 rows, and no reader takes in that much. */
const SECTION_REACH = 30;

const lacksScope = ({ units }: Passage): boolean => units.some(({ labels }) => !labels);

function sectionAround({ document, ordinal, headings }: Passage): Passage[] {
  const [from, to] = [ordinal - SECTION_REACH, ordinal + SECTION_REACH + 1];
  const others = db()
    .select({ at: passages.ordinal })
    .from(passages)
    .where(
      and(
        eq(passages.documentId, document.id),
        gte(passages.ordinal, from),
        lt(passages.ordinal, to),
        ne(passages.headings, headings),
      ),
    )
    .all()
    .map(({ at }) => at);
  const section = between(
    document.id,
    Math.max(from, ...others.filter((at) => at < ordinal).map((at) => at + 1)),
    Math.min(to, ...others.filter((at) => at > ordinal)),
  );
  return section.some(lacksScope) ? withUnitScopes(section) : section;
}

/** A passage of release 0.1.0 stays as it was stored, and takes its labels and parents from its section. */
function withScopes(found: Passage[]): Passage[] {
  const scoped = new Map<string, Passage>();
  return found.map((passage) => {
    if (lacksScope(passage) && !scoped.has(passage.id)) {
      // Those before it may have been cut off from their label, if the section is long.
      const near = sectionAround(passage).filter(({ ordinal }) => ordinal >= passage.ordinal);
      for (const one of near) scoped.set(one.id, one);
    }
    return scoped.get(passage.id) ?? passage;
  });
}

/** In the order asked for; an unknown id is left out. */
export async function loadPassages(ids: string[]): Promise<Passage[]> {
  const found = selectPassages(sql`${passages.id} in (select value from json_each(${JSON.stringify(ids)}))`);
  const byId = new Map(withScopes(found).map((passage) => [passage.id, passage]));
  return ids.flatMap((id) => byId.get(id) ?? []);
}

/** For db/ only, inside a transaction: all of a document's passages, as loading gives them. */
export const readPassages = (documentId: string): Passage[] => withScopes(between(documentId, 0, 2 ** 31));

/** In reading order: all of them, or those with an ordinal from `from` up to but without `to`. */
export async function passagesOfDocument(id: string, { from = 0, to = 2 ** 31 } = {}): Promise<Passage[]> {
  return withScopes(between(id, from, to));
}

/** The passages under the same heading as this one, itself included, in reading order. Subsections are not part. */
export async function loadSection(passage: Passage): Promise<Passage[]> {
  return sectionAround(passage);
}
