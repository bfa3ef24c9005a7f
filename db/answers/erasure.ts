import { and, eq, inArray, ne, sql } from "drizzle-orm";
import { db } from "#db/client";
import { answerDocuments, answers, dismissedQuestions, questionLists, questionStates } from "#db/schema/answers";
import { calls } from "#db/schema/calls";
import { runs } from "#db/schema/runs";
import { withoutDocuments } from "#lib/domain/ask/stored-answer";

// All for db/ only, inside the transaction that erases.

const questionRuns = (collectionId: string) =>
  and(
    sql`${runs.task} ->> 'kind' in ('answer', 'gaps')`,
    sql`${runs.brief} ->> '$.collectionIds[0]' = ${collectionId}`,
  );

export function eraseFromAnswers(documentIds: string[]): void {
  const links = inArray(answerDocuments.documentId, documentIds);
  const holding = db().select({ id: answerDocuments.answerId }).from(answerDocuments).where(links);
  for (const { id, content } of db().select().from(answers).where(inArray(answers.id, holding)).all()) {
    db()
      .update(answers)
      .set({ content: content && withoutDocuments(content, new Set(documentIds)) })
      .where(eq(answers.id, id))
      .run();
  }
  db().delete(answerDocuments).where(links).run();
}

/** A prompt holds passages that its answer never cited, so the texts of all of them go. Their costs stay. */
export function eraseModelCalls(collectionId: string): void {
  const own = db().select({ id: runs.id }).from(runs).where(questionRuns(collectionId));
  db()
    .update(calls)
    .set({ input: "", reply: "" })
    .where(and(inArray(calls.runId, own), ne(calls.input, "")))
    .run();
}

/** Everything that was ever asked of a collection. */
export function eraseQuestions(collectionId: string): void {
  for (const table of [questionStates, dismissedQuestions, questionLists, answers])
    db().delete(table).where(eq(table.collectionId, collectionId)).run();
  db().delete(runs).where(questionRuns(collectionId)).run();
}
