import { contentId, newId } from "#lib/domain/ids";
import { type EventOf, hitOf, stepKeys } from "#lib/domain/run/events";
import { BASIC_FACT_WRITER, type Persona, type Question, type Turn } from "#lib/domain/run/research";
import { neverSkip, orSkip } from "../branches";
import type { RunContext } from "../context";
import { makeFacts } from "../evidence/make-facts";

const MOST_QUERIES = 3;
// The tightest limits among the search services.
const QUERY_CHARACTERS = 300;
const QUERY_WORDS = 50;

function capQueries(queries: string[], question: string): string[] {
  const trim = (query: string) =>
    Array.from(query.trim().split(/\s+/).slice(0, QUERY_WORDS).join(" ")).slice(0, QUERY_CHARACTERS).join("");
  const usable = [...new Set(queries.map(trim))].filter(Boolean).slice(0, MOST_QUERIES);
  return usable.length ? usable : [trim(question)];
}

/** The expert: retrieves, then answers from the passages alone. With no passage it declines, and no model is called. */
async function consultExpert(run: RunContext, question: Question, history: Turn[], skip = orSkip): Promise<Turn> {
  const { id: questionId, personaId, turn, text, queries } = question;

  const { hits, keywords } = await run.step(stepKeys.turn(personaId, turn, "retrieve"), async (step) => {
    const seen = run.writer.knowsItsPassages ? [] : history.flatMap((past) => past.passageIds);
    const found = await run.sources.retrieve(step, { question: text, queries, seen });
    const hits = found.passages.map(hitOf);
    return { type: "passages.retrieved", questionId, hits, keywords: found.keywords };
  });
  const passageIds = hits.map((hit) => hit.passageId);

  const { facts } = await run.step(stepKeys.turn(personaId, turn, "answer"), async (step) => {
    const passages = await run.sources.passages(passageIds);
    const drafts = passages.length
      ? await skip(
          step,
          `The answer to “${text}”`,
          null,
          run.writer.answer(step, { question: text, passages, history }),
        )
      : [];
    const facts = await makeFacts(run, questionId, drafts ?? [], passages);
    return { type: "question.answered", questionId, facts, ...(drafts ? {} : { skipped: true }) };
  });
  return { ...question, passageIds, keywords, facts };
}

const start = (run: RunContext, persona: Persona, turn: number) =>
  run.step(`${persona.id}/t${turn}/start`, async () => ({ type: "interview.started", persona }));

/** One persona's conversation with the expert, for up to T turns. */
export async function interview(
  run: RunContext,
  persona: Persona,
  panel: Persona[],
  { first = 1, skip = orSkip } = {},
): Promise<Turn[]> {
  await start(run, persona, first);
  const others = persona.id === BASIC_FACT_WRITER.id ? [] : panel.filter(({ id }) => id !== persona.id);
  const history: Turn[] = [];

  for (let turn = first; turn < first + run.brief.turns; turn++) {
    const key = stepKeys.turn(persona.id, turn, "ask");
    const asked = await run.step<EventOf<"question.asked" | "interview.ended">>(key, async (step) => {
      const what = `The rest of the interview by ${persona.name}`;
      const next = await skip(step, what, "skipped" as const, run.writer.ask(step, { persona, others, history }));
      if (next === "skipped") return { type: "interview.ended", personaId: persona.id, skipped: true };
      if (!next) return { type: "interview.ended", personaId: persona.id };
      const queries = capQueries(next.queries, next.text);
      return {
        type: "question.asked",
        question: { id: newId(), personaId: persona.id, turn, text: next.text, queries },
      };
    });
    if (asked.type === "interview.ended") break;
    history.push(await consultExpert(run, asked.question, history, skip));
  }
  return history;
}

/**
 * Finding nothing says that the sources do not cover the topic only if the model's replies were usable. If they were
 * not, the basic fact writer tries once more, and now an unusable reply pauses the run.
 */
export async function makeUpForSkipped(run: RunContext, turns: Turn[]): Promise<Turn[]> {
  const skipped = run.finished().some((event) => "skipped" in event && event.skipped);
  if (!skipped || turns.some(({ facts }) => facts.length > 0)) return turns;
  return [...turns, ...(await interview(run, BASIC_FACT_WRITER, [], { first: run.brief.turns + 1, skip: neverSkip }))];
}

/** Puts a person's question to the expert, under the same rules as a persona's. `turn` counts their questions. */
export async function askAsPerson(run: RunContext, text: string, turn: number): Promise<Turn> {
  const persona = { id: `person-${contentId(run.author)}`, name: run.author, focus: "Their own questions" };
  await start(run, persona, turn);
  const { question } = await run.step(stepKeys.turn(persona.id, turn, "ask"), async (step) => {
    const queries = await orSkip(step, "Writing search queries", [], run.writer.queries(step, { question: text }));
    return {
      type: "question.asked",
      question: { id: newId(), personaId: persona.id, turn, text, queries: capQueries(queries, text) },
    };
  });
  return consultExpert(run, question, [], neverSkip);
}
