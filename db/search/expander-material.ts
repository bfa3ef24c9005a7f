import { and, desc, eq, inArray, sql } from "drizzle-orm";
import { db, transaction } from "#db/client";
import { documents, passages } from "#db/schema/library";
import { questions, retrievals } from "#db/schema/research";
import { expanderWords, relevanceLabels } from "#db/schema/search";

export type StoredWord = { term: string; word: string; vector: Buffer | null };

export async function loadWords(collectionId: string): Promise<StoredWord[]> {
  const { term, word, vector } = expanderWords;
  return db()
    .select({ term, word, vector })
    .from(expanderWords)
    .where(eq(expanderWords.collectionId, collectionId))
    .all();
}

export async function saveWords(collectionId: string, words: StoredWord[]): Promise<void> {
  if (!words.length) return;
  db()
    .insert(expanderWords)
    .values(words.map((word) => ({ collectionId, ...word })))
    .onConflictDoUpdate({
      target: [expanderWords.collectionId, expanderWords.term],
      set: { word: sql`excluded.word`, vector: sql`excluded.vector` },
    })
    .run();
}

/** By row. */
export async function loadLabels(query: string, rows: number[]): Promise<Map<number, number>> {
  const found = db()
    .select()
    .from(relevanceLabels)
    .where(and(inArray(relevanceLabels.row, rows), eq(relevanceLabels.query, query)))
    .all();
  return new Map(found.map(({ row, logit }) => [row, logit]));
}

export async function saveLabels(query: string, logits: Map<number, number>): Promise<void> {
  transaction(() => {
    for (const [row, logit] of logits)
      db().insert(relevanceLabels).values({ row, query, logit }).onConflictDoNothing().run();
  });
}

/** The latest interview questions that found something in the collection. */
export async function pastQuestions(collectionId: string, limit: number): Promise<string[]> {
  const found = db()
    .select({ text: questions.text })
    .from(questions)
    .innerJoin(retrievals, eq(retrievals.questionId, questions.id))
    .innerJoin(passages, eq(passages.id, retrievals.passageId))
    .innerJoin(documents, eq(documents.id, passages.documentId))
    .where(eq(documents.collectionId, collectionId))
    .groupBy(questions.text)
    .orderBy(desc(sql`max(${questions}.rowid)`))
    .limit(limit)
    .all();
  return found.map(({ text }) => text);
}
