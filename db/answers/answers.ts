import { and, desc, eq, inArray, isNotNull, isNull, sql } from "drizzle-orm";
import { db, transaction } from "#db/client";
import { answerDocuments, answers, questionStates } from "#db/schema/answers";
import { collections, documents } from "#db/schema/library";
import { runs } from "#db/schema/runs";
import type { Answer } from "#lib/domain/ask/answer";
import { quotationsIn, type StoredAnswer, withoutDocuments } from "#lib/domain/ask/stored-answer";
import { type AskedQuestion, questionKey } from "#lib/domain/gaps/question";
import { newId } from "#lib/domain/ids";
import { Problem } from "#lib/domain/problem";
import { answeredByModel } from "./asked-questions";

type Before = Pick<AskedQuestion, "status" | "firmlyRefused" | "checkedAt">;
type Saving = {
  collectionId: string;
  author: string | null;
  answer: Answer;
  /** Where it stood, for a persona's question, which has no state of its own yet. */
  before?: Before;
};

function insertAnswer({ collectionId, author, answer }: Saving, key: string): { id: string; newestSource: number } {
  const open = and(eq(collections.id, collectionId), isNull(collections.deletedAt));
  if (!db().select().from(collections).where(open).get())
    throw new Problem("not-found", "This collection no longer exists.");
  const ids = [...new Set(quotationsIn(answer).map(({ documentId }) => documentId))];
  const quoted = db().select({ addedAt: documents.addedAt }).from(documents).where(inArray(documents.id, ids)).all();
  if (quoted.length < ids.length) throw new Problem("conflict", "A source was erased while it was read. Ask again.");

  const { question, answered } = answer;
  const id = newId();
  db()
    .insert(answers)
    .values({ id, collectionId, key, question, author, answered, createdAt: Date.now(), content: answer })
    .run();
  for (const documentId of ids) db().insert(answerDocuments).values({ answerId: id, documentId }).run();
  return { id, newestSource: Math.max(0, ...quoted.map(({ addedAt }) => addedAt)) };
}

/** Stores an answer or a refusal, and with it opens or closes its question's gap. Gives its id. */
export async function saveAnswer(saving: Saving): Promise<string> {
  const { collectionId, author, answer } = saving;
  const key = questionKey(answer.question);
  return transaction(() => {
    const { id, newestSource } = insertAnswer(saving, key);
    // That no quotation was found says nothing against a model's answer.
    if (!answer.answered && answer.writer !== "model" && answeredByModel(collectionId).has(key)) return id;
    const own = and(eq(questionStates.collectionId, collectionId), eq(questionStates.key, key));
    const stored = db().select().from(questionStates).where(own).get();
    const before = stored ?? saving.before;
    const wasOpen = before?.status === "open";
    const staysFirm = wasOpen && before.firmlyRefused && answer.writer !== "model";
    const earlier = db()
      .select()
      .from(answers)
      .where(eq(answers.id, stored?.answerId ?? ""))
      .get()?.content?.answer;
    const isOverruled = answer.answered && staysFirm && (newestSource <= before.checkedAt || answer.answer === earlier);
    const isOpen = !answer.answered || isOverruled;
    const state = {
      status: isOpen ? "open" : wasOpen || before?.status === "closed" ? "closed" : "answered",
      answerId: isOverruled ? (stored?.answerId ?? null) : id,
      firmlyRefused: isOpen && (staysFirm || answer.writer === "model"),
      checkedAt: Date.now(),
    } as const;
    db()
      .insert(questionStates)
      .values({ collectionId, key, ...state })
      .onConflictDoUpdate({ target: [questionStates.collectionId, questionStates.key], set: state })
      .run();

    // Open questions are asked again after every change, and nobody needs each of the refusals.
    const spare = isOverruled ? author === null && id : wasOpen && stored?.answerId;
    if (spare)
      db()
        .delete(answers)
        .where(and(eq(answers.id, spare), isNull(answers.author)))
        .run();
    return id;
  });
}

/** As they may be shown now: without the words of documents that have been removed. Unknown ids are left out. */
export async function loadAnswers(ids: string[]): Promise<StoredAnswer[]> {
  const wanted = sql`(select value from json_each(${JSON.stringify(ids)}))`;
  const retired = db().all<{ id: string; replaced: number }>(sql`
    select distinct old.id, exists (
      select 1 from ${documents} as now
      where now.collection_id = old.collection_id and now.origin = old.origin and now.current
    ) as replaced
    from ${answerDocuments} as link join ${documents} as old on old.id = link.document_id
    where link.answer_id in ${wanted} and not old.current`);
  const idsOf = (replaced: number) => new Set(retired.filter((one) => one.replaced === replaced).map(({ id }) => id));
  const [removed, replaced] = [idsOf(0), idsOf(1)];
  const rows = db().select().from(answers).where(sql`${answers.id} in ${wanted}`).all();
  return rows.map(({ key: _key, ...row }) => {
    const content = row.content && withoutDocuments(row.content, removed);
    const quoted = new Set(content ? quotationsIn(content).map(({ documentId }) => documentId) : []);
    return { ...row, content, changed: [...quoted.intersection(replaced)] };
  });
}

export async function findAnswer(id: string): Promise<StoredAnswer | null> {
  return (await loadAnswers([id]))[0] ?? null;
}

export type AnswerSummary = Pick<StoredAnswer, "id" | "question" | "author" | "answered" | "createdAt"> & {
  collection: string;
};

/** What people asked, newest first. */
export async function listAnswers(offset: number, limit: number): Promise<{ answers: AnswerSummary[]; total: number }> {
  const { id, question, author, answered, createdAt } = answers;
  return {
    total: await db().$count(answers, isNotNull(author)),
    answers: db()
      .select({ id, question, author, answered, createdAt, collection: collections.name })
      .from(answers)
      .innerJoin(collections, eq(collections.id, answers.collectionId))
      .where(isNotNull(author))
      .orderBy(desc(createdAt))
      .limit(limit)
      .offset(offset)
      .all(),
  };
}

/** Deletes what is stored about questions that no list has and nobody has asked. A persona's is open again afterwards. */
export function forgetUnasked(collectionId: string, key?: string): void {
  const unasked = sql`collection_id = ${collectionId} and ${key ? sql`key = ${key}` : sql`true`} and key not in (
    select key from listed_questions join question_lists on id = list_id where collection_id = ${collectionId}
    union select key from answers where author is not null and collection_id = ${collectionId})`;
  db().run(sql`delete from answers where author is null and ${unasked}`);
  db().run(sql`delete from question_states where answer_id is null and ${unasked}`);
}

/** With the ledger of a model's answer, which holds the question too. */
export async function deleteAnswer(id: string): Promise<void> {
  transaction(() => {
    const deleted = db().delete(answers).where(eq(answers.id, id)).returning().get();
    if (deleted) forgetUnasked(deleted.collectionId, deleted.key);
    const runId = deleted?.content?.runId;
    if (runId)
      db()
        .delete(runs)
        .where(and(eq(runs.id, runId), sql`${runs.task} ->> 'kind' = 'answer'`))
        .run();
  });
}

const stateOf = ({ collectionId, question }: Pick<StoredAnswer, "collectionId" | "question">) =>
  and(eq(questionStates.collectionId, collectionId), eq(questionStates.key, questionKey(question)));

/** Whether its question is a gap now, and a later answer to it that says something else. */
export async function standingOf(answer: StoredAnswer): Promise<{ isGap: boolean; newerId: string | null }> {
  const state = db().select().from(questionStates).where(stateOf(answer)).get();
  const isGap = state?.status === "open";
  const latest = !isGap && state?.answerId && state.answerId !== answer.id ? await findAnswer(state.answerId) : null;
  return { isGap, newerId: latest?.content && latest.content.answer !== answer.content?.answer ? latest.id : null };
}

/** A person's word that it is no answer. The question is a gap until newer sources, or a language model, answer it. */
export async function rejectAnswer(answer: StoredAnswer): Promise<void> {
  const state = { status: "open", answerId: answer.id, firmlyRefused: true, checkedAt: Date.now() } as const;
  db().update(questionStates).set(state).where(stateOf(answer)).run();
}

/** Whether a person has rejected these very words as the answer to this question. */
export async function wasRejected(collectionId: string, { question, answered, answer }: Answer): Promise<boolean> {
  const state = db().select().from(questionStates).where(stateOf({ collectionId, question })).get();
  if (!answered || state?.status !== "open" || !state.answerId) return false;
  return (await findAnswer(state.answerId))?.content?.answer === answer;
}

export async function lastAskedCollection(): Promise<string | undefined> {
  return db().select({ id: answers.collectionId }).from(answers).orderBy(desc(answers.createdAt)).limit(1).get()?.id;
}
