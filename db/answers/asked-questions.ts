import { and, eq, inArray, sql } from "drizzle-orm";
import { db, transaction } from "#db/client";
import { dismissedQuestions, questionStates } from "#db/schema/answers";
import { type AskedQuestion, questionKey } from "#lib/domain/gaps/question";
import { NEW_FACTS, SOURCE_UPDATE } from "#lib/domain/run/research";

type Asking = { key: string; text: string; times: number; by: keyof AskedQuestion["askedBy"]; at: number };

const inFiles = (collectionId: string, listId?: string) =>
  db().all<Asking>(sql`
    select key, text, times, 'files' as by, 0 as at from listed_questions join question_lists on id = list_id
    where collection_id = ${collectionId} and ${listId ? sql`id = ${listId}` : sql`true`} order by listed_questions.rowid`);

/** One person who asks again, to see if the answer has come, counts once a day. */
const inTheBox = (collectionId: string) =>
  db().all<Asking>(sql`
    select key, question as text, count(distinct author || created_at / 86400000) as times, 'people' as by, max(created_at) as at
    from answers where collection_id = ${collectionId} and author is not null group by key`);

/** What the expert declined in the runs that read this collection. A skipped turn says nothing about the sources. */
function inInterviews(collectionId: string): Asking[] {
  const declined = db().all<Omit<Asking, "key">>(sql`
    select questions.text, 1 as times, iif(persona_id like 'person-%', 'people', 'personas') as by, events.at
    from runs join questions on questions.run_id = runs.id
    join events on events.run_id = runs.id and events.step = persona_id || '/t' || turn || '/answer'
    where runs.task ->> 'kind' in ('article', 'question')
      and exists (select 1 from json_each(runs.brief, '$.collectionIds') where value = ${collectionId})
      and persona_id not in (${SOURCE_UPDATE.id}, ${NEW_FACTS.id})
      and not exists (select 1 from facts where question_id = questions.id)
      and events.event ->> 'skipped' is null
      -- The quoting writer's personas only name sections that exist, apart from the first question, which is the topic.
      and (runs.brief ->> 'writer' = 'model' or persona_id like 'person-%' or (persona_id = 'p0' and turn = 1))`);
  return declined.map((asking) => ({ ...asking, key: questionKey(asking.text) }));
}

function outdatedAnswers(collectionId: string): Set<string> {
  const rows = db().all<{ key: string }>(sql`
    select key from question_states as state where collection_id = ${collectionId} and status != 'open' and (
      not exists (select 1 from answers where id = state.answer_id and content is not null) or exists (
        select 1 from answer_documents join documents on id = document_id where answer_id = state.answer_id and not current))`);
  return new Set(rows.map(({ key }) => key));
}

/** The questions that a language model has answered from documents that are all still current. */
export function answeredByModel(collectionId: string): Set<string> {
  const rows = db().all<{ key: string }>(sql`
    select state.key from question_states as state join answers on id = answer_id
    where state.collection_id = ${collectionId} and status != 'open' and content ->> 'writer' = 'model'`);
  return new Set(rows.map(({ key }) => key)).difference(outdatedAnswers(collectionId));
}

/** Every question that files, people and personas have put to a collection, or only those of one list. Most asked first. */
export async function askedQuestions(collectionId: string, listId?: string): Promise<AskedQuestion[]> {
  const inApp = listId ? [] : [...inTheBox(collectionId), ...inInterviews(collectionId)];
  const rowsOf = db().select().from(questionStates).where(eq(questionStates.collectionId, collectionId));
  const states = new Map(rowsOf.all().map((state) => [state.key, state]));
  const setAside = db().select().from(dismissedQuestions).where(eq(dismissedQuestions.collectionId, collectionId));
  const dismissed = new Set(setAside.all().map(({ key }) => key));
  const [outdated, byModel] = [outdatedAnswers(collectionId), answeredByModel(collectionId)];

  const byKey = Map.groupBy([...inFiles(collectionId, listId), ...inApp], ({ key }) => key);
  const questions = Array.from(byKey, ([key, askings]): AskedQuestion => {
    const askedBy = { files: 0, people: 0, personas: 0 };
    for (const { by, times } of askings) askedBy[by] += times;
    const declinedAt = askings.reduce((latest, { at }) => Math.max(latest, at), 0);
    const state = states.get(key);
    return {
      key,
      text: askings[0]?.text ?? "",
      times: askedBy.files + askedBy.people + askedBy.personas,
      askedBy,
      status: state?.status ?? (declinedAt ? "open" : "unchecked"),
      answerId: state?.answerId ?? null,
      checkedAt: state?.checkedAt ?? declinedAt,
      firmlyRefused: state?.firmlyRefused ?? askedBy.personas > 0,
      outdated: outdated.has(key),
      firmlyAnswered: byModel.has(key),
      dismissed: dismissed.has(key),
    };
  });
  return questions.sort((a, b) => b.times - a.times);
}

export async function setDismissed(collectionId: string, keys: string[], dismissed: boolean): Promise<void> {
  transaction(() => {
    const own = and(eq(dismissedQuestions.collectionId, collectionId), inArray(dismissedQuestions.key, keys));
    db().delete(dismissedQuestions).where(own).run();
    if (dismissed) for (const key of new Set(keys)) db().insert(dismissedQuestions).values({ collectionId, key }).run();
  });
}
