import { and, eq, sql } from "drizzle-orm";
import { db } from "#db/client";
import { loadPassages } from "#db/library/passages";
import { facts, personas, questions, retrievals } from "#db/schema/research";
import { runs } from "#db/schema/runs";
import type { Research } from "#lib/domain/article/article";
import type { RunEvent } from "#lib/domain/run/events";
import type { Turn } from "#lib/domain/run/research";

/** The rows that derive from an event. For db/ only, inside the transaction that appends it. */
export function insertResearchRows(runId: string, event: RunEvent): void {
  if (event.type === "interview.started") {
    db()
      .insert(personas)
      .values({ runId, ...event.persona })
      .onConflictDoNothing()
      .run();
  } else if (event.type === "question.asked") {
    db()
      .insert(questions)
      .values({ runId, ...event.question, keywords: [], closed: false })
      .run();
  } else if (event.type === "passages.retrieved") {
    const { questionId, hits, keywords } = event;
    db().update(questions).set({ keywords }).where(eq(questions.id, questionId)).run();
    for (const [rank, { passageId }] of hits.entries())
      db().insert(retrievals).values({ questionId, passageId, rank }).run();
  } else if (event.type === "question.answered") {
    db().update(questions).set({ closed: true }).where(eq(questions.id, event.questionId)).run();
    for (const [ordinal, fact] of event.facts.entries())
      db()
        .insert(facts)
        .values({ ...fact, ordinal })
        .run();
  }
}

/** The questions that were answered or declined in any run of an article, by run, persona and turn. */
export async function loadTurns(articleId: string): Promise<Turn[]> {
  const ofArticle = and(eq(runs.articleId, articleId), eq(questions.closed, true));
  const { id, personaId, turn, text, queries, keywords } = questions;
  const turns: Turn[] = db()
    .select({ id, personaId, turn, text, queries, keywords })
    .from(questions)
    .innerJoin(runs, eq(runs.id, questions.runId))
    .where(ofArticle)
    .orderBy(sql`${runs}.rowid`, sql`length(${personaId})`, personaId, turn)
    .all()
    .map((question) => ({ ...question, passageIds: [], facts: [] }));
  const byId = new Map(turns.map((turn) => [turn.id, turn]));

  const retrieved = db()
    .select({ questionId: retrievals.questionId, passageId: retrievals.passageId })
    .from(retrievals)
    .innerJoin(questions, eq(questions.id, retrievals.questionId))
    .innerJoin(runs, eq(runs.id, questions.runId))
    .where(ofArticle)
    .orderBy(retrievals.rank);
  for (const { questionId, passageId } of retrieved.all()) byId.get(questionId)?.passageIds.push(passageId);

  const learned = db()
    .select({ row: facts })
    .from(facts)
    .innerJoin(questions, eq(questions.id, facts.questionId))
    .innerJoin(runs, eq(runs.id, questions.runId))
    .where(ofArticle)
    .orderBy(facts.ordinal);
  for (const { row } of learned.all()) {
    const { ordinal: _, ...fact } = row;
    byId.get(fact.questionId)?.facts.push(fact);
  }
  return turns;
}

export async function loadResearch(articleId: string): Promise<Research> {
  const turns = await loadTurns(articleId);
  const askers = db()
    .select({ id: personas.id, name: personas.name, focus: personas.focus })
    .from(personas)
    .innerJoin(runs, eq(runs.id, personas.runId))
    .where(eq(runs.articleId, articleId))
    .orderBy(sql`${runs}.rowid`, sql`length(${personas.id})`, personas.id)
    .all();
  return {
    personas: [...new Map(askers.map((persona) => [persona.id, persona])).values()],
    turns,
    passages: await loadPassages([...new Set(turns.flatMap((turn) => turn.passageIds))]),
  };
}
