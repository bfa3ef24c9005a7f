import { contentId, newId } from "#lib/domain/ids";
import { type EventOf, hitOf, stepKeys } from "#lib/domain/run/events";
import { BASIC_FACT_WRITER, type Persona, type Question, type Turn } from "#lib/domain/run/research";
import { neverSkip, orSkip, together } from "../branches";
import type { RunContext } from "../context";
import { findFacts, findPassages } from "./expert";
import type { Panel } from "./personas";
import { openBoard, type QuestionBoard } from "./question-board";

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

/** Puts a question to the expert, in two steps that are each kept. */
async function consultExpert(run: RunContext, question: Question, history: Turn[], skip = orSkip): Promise<Turn> {
  const { id: questionId, personaId, turn, text } = question;

  const { hits, keywords } = await run.step(stepKeys.turn(personaId, turn, "retrieve"), async (step) => {
    const { passages, keywords } = await findPassages(run, step, question, history);
    return { type: "passages.retrieved", questionId, hits: passages.map(hitOf), keywords };
  });
  const passageIds = hits.map((hit) => hit.passageId);

  const { facts } = await run.step(stepKeys.turn(personaId, turn, "answer"), async (step) => {
    const passages = await run.sources.passages(passageIds);
    const facts = await skip(step, `The answer to “${text}”`, null, findFacts(run, step, question, passages, history));
    return { type: "question.answered", questionId, facts: facts ?? [], ...(facts ? {} : { skipped: true }) };
  });
  return { ...question, passageIds, keywords, facts };
}

const start = (run: RunContext, persona: Persona, turn: number) =>
  run.step(`${persona.id}/t${turn}/start`, async () => ({ type: "interview.started", persona }));

type Setting = { panel?: Panel; board?: QuestionBoard; first?: number; skip?: typeof orSkip };

/** One persona's conversation with the expert, for up to T turns. */
async function interview(
  run: RunContext,
  persona: Persona,
  { panel, board, first = 1, skip = orSkip }: Setting,
): Promise<Turn[]> {
  await start(run, persona, first);
  const others =
    persona.id === BASIC_FACT_WRITER.id ? [] : (panel?.personas.filter(({ id }) => id !== persona.id) ?? []);
  const history: Turn[] = [];

  for (let turn = first; turn < first + run.brief.turns; turn++) {
    const key = stepKeys.turn(persona.id, turn, "ask");
    const event = await run.step<EventOf<"question.asked" | "interview.ended">>(key, async (step) => {
      const ask = async () => {
        const asked = (await board?.askedBefore(persona.id, turn)) ?? [];
        const asking = run.writer.ask(step, { persona, others, history, asked });
        return skip(step, `The rest of the interview by ${persona.name}`, "skipped" as const, asking);
      };
      const next = (turn === 1 && panel?.openings[persona.id]) || (await ask());
      if (next === "skipped") return { type: "interview.ended", personaId: persona.id, skipped: true };
      if (!next) return { type: "interview.ended", personaId: persona.id };
      const queries = capQueries(next.queries, next.text);
      return {
        type: "question.asked",
        question: { id: newId(), personaId: persona.id, turn, text: next.text, queries },
      };
    });
    if (event.type === "interview.ended") break;
    board?.post(persona.id, turn, event.question.text);
    history.push(await consultExpert(run, event.question, history, skip));
  }
  return history;
}

/** All interviews, side by side. `choose` makes the panel, and can wait for what has been `asked` before that. */
export async function interviewPanel(
  run: RunContext,
  choose: (asked: () => Promise<string[]>) => Promise<Panel>,
): Promise<Turn[]> {
  // The basic fact writer needs only the topic. It holds back only when a person wants to see the panel first.
  const headStart = !run.brief.stopAtPersonas;
  const board = openBoard(async () => (await choosing).personas, run.brief.turns, headStart);
  const begin = (persona: Persona, panel?: Panel) => {
    const turns = interview(run, persona, { panel, board });
    board.track(persona.id, turns);
    return turns;
  };
  const early = headStart ? begin(BASIC_FACT_WRITER) : null;
  const choosing: Promise<Panel> = choose(async () => {
    const first = early && (await board.questionOf(BASIC_FACT_WRITER.id, 1));
    return first ? [first] : [];
  });
  const all = choosing.then((panel) =>
    together(panel.personas.map((persona) => (persona.id === BASIC_FACT_WRITER.id && early) || begin(persona, panel))),
  );
  const [turns] = await together([all, early]);
  return turns.flat();
}

/**
 * Finding nothing says that the sources do not cover the topic only if the model's replies were usable. If they were
 * not, the basic fact writer tries once more, and now an unusable reply pauses the run.
 */
export async function makeUpForSkipped(run: RunContext, turns: Turn[]): Promise<Turn[]> {
  const skipped = run.finished().some((event) => "skipped" in event && event.skipped);
  if (!skipped || turns.some(({ facts }) => facts.length > 0)) return turns;
  return [...turns, ...(await interview(run, BASIC_FACT_WRITER, { first: run.brief.turns + 1, skip: neverSkip }))];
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
