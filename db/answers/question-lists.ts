import { desc, eq, sql } from "drizzle-orm";
import { db, transaction } from "#db/client";
import { listedQuestions, questionLists } from "#db/schema/answers";
import type { CountedQuestion, QuestionList } from "#lib/domain/gaps/question";
import { contentId } from "#lib/domain/ids";
import { forgetUnasked } from "./answers";

type NewList = { collectionId: string; name: string; author: string; questions: CountedQuestion[] };

/** Gives its id. The same questions again are the same list, so that none is counted twice. */
export async function saveQuestionList({ questions, ...list }: NewList): Promise<string> {
  const id = contentId([list.collectionId, ...questions.map(({ key, times }) => `${key} ${times}`).sort()].join());
  transaction(() => {
    const row = { ...list, id, createdAt: Date.now() };
    if (!db().insert(questionLists).values(row).onConflictDoNothing().run().changes) return;
    for (const question of questions)
      db()
        .insert(listedQuestions)
        .values({ listId: id, ...question })
        .run();
  });
  return id;
}

export async function listQuestionLists(collectionId: string): Promise<QuestionList[]> {
  const { id, name, author, createdAt } = questionLists;
  return db()
    .select({ id, name, author, createdAt, questions: sql<number>`sum(${listedQuestions.times})` })
    .from(questionLists)
    .innerJoin(listedQuestions, eq(listedQuestions.listId, id))
    .where(eq(questionLists.collectionId, collectionId))
    .groupBy(id)
    .orderBy(desc(createdAt))
    .all();
}

/** With its runs, and the answers to questions that were asked nowhere else. False while a run is answering it. */
export async function deleteQuestionList(id: string): Promise<boolean> {
  return transaction(() => {
    const answering = sql`select 1 from runs where status in ('queued', 'running') and task ->> '$.questions.listId' = ${id}`;
    if (db().get(answering)) return false;
    const list = db().delete(questionLists).where(eq(questionLists.id, id)).returning().get();
    if (!list) return true;
    db().run(sql`delete from runs where task ->> '$.questions.listId' = ${id}`);
    forgetUnasked(list.collectionId);
    return true;
  });
}
