import type { StepEvent } from "#db/runs/runs";
import { claimsOf } from "#lib/domain/article/body";
import { newId } from "#lib/domain/ids";
import type { Passage } from "#lib/domain/library/document";
import type { PassageRange } from "#lib/domain/review/stale";
import { BRIEF_LIMITS } from "#lib/domain/run/brief";
import { hitOf, stepKeys } from "#lib/domain/run/events";
import { BASIC_FACT_WRITER, type Fact, type Persona, type Question } from "#lib/domain/run/research";
import { closestRanges } from "./snippets";
import type { StormRun, StormSource } from "./storm-folder";
import { citingSentences, readStormProse } from "./storm-prose";

type Turn = { persona: Persona; question: Question; passages: Passage[]; facts: Fact[] };

/** Holds the cited snippets that no recorded question retrieved. */
const REFERENCE_LIST: Persona = {
  id: "references",
  name: "Reference list",
  focus: "Sources with no recorded question",
};

/** What knowledge-storm's expert says when it has no answer. */
const DECLINED = /^(Sorry, )?I cannot (find information for|answer) this question/i;
const MOST_UNCITED = 3;

/** A perspective reads "Name: what they focus on". */
function personaOf(perspective: string, number: number): Persona {
  const [name = "", ...focus] = perspective.replaceAll("**", "").split(":");
  return {
    id: `p${number}`,
    name: name.trim().slice(0, BRIEF_LIMITS.topic) || `Perspective ${number}`,
    focus: focus.join(":").trim().slice(0, BRIEF_LIMITS.note),
  };
}

function makeTurn(persona: Persona, turn: number, text: string, queries: string[], passages: Passage[]): Turn {
  return {
    persona,
    question: { id: newId(), personaId: persona.id, turn, text, queries },
    passages: [...new Set(passages)],
    facts: [],
  };
}

function factAt(turn: Turn, { passageId, start, end }: PassageRange): Fact {
  const known = turn.facts.find((fact) => fact.passageId === passageId && fact.start === start && fact.end === end);
  if (known) return known;
  const quote = turn.passages.find(({ id }) => id === passageId)?.text.slice(start, end) ?? "";
  const fact = { id: newId(), questionId: turn.question.id, passageId, statement: quote, quote, start, end };
  turn.facts.push(fact);
  return fact;
}

function eventsOf({ persona, question, passages, facts }: Turn): StepEvent[] {
  const key = (step: "ask" | "retrieve" | "answer") => stepKeys.turn(persona.id, question.turn, step);
  const questionId = question.id;
  return [
    ...(question.turn === 1
      ? [{ step: `${persona.id}/start`, event: { type: "interview.started" as const, persona } }]
      : []),
    { step: key("ask"), event: { type: "question.asked", question } },
    {
      step: key("retrieve"),
      event: { type: "passages.retrieved", questionId, hits: passages.map(hitOf), keywords: [] },
    },
    { step: key("answer"), event: { type: "question.answered", questionId, facts } },
  ];
}

export type Interviews = {
  /** The facts in a source that come closest to a sentence, each under the first question that retrieved it. */
  cite(sentence: string, source: StormSource): Fact[];
  /** The research as events, with every fact made so far. */
  events(): StepEvent[];
};

/** The recorded conversations as interviews. An answer's facts are the words of the results that it cites, or else of the closest. */
export function interviewsOf(
  { conversations, references }: StormRun,
  passagesOf: (source: StormSource) => Passage[],
): Interviews {
  const basic = conversations.find(({ perspective }) => perspective.startsWith(BASIC_FACT_WRITER.name));
  const ordered = [basic, ...conversations.filter((other) => other !== basic)];
  const turns = ordered.flatMap((conversation, number) => {
    const persona = personaOf(conversation?.perspective ?? "", number);
    return (conversation?.dlg_turns ?? []).map(
      ({ user_utterance, agent_utterance, search_queries, search_results }, index) => {
        const results = search_results ?? [];
        const turn = makeTurn(persona, index + 1, user_utterance, search_queries ?? [], results.flatMap(passagesOf));
        for (const { text, numbers } of citingSentences(readStormProse(agent_utterance))) {
          for (const result of numbers.flatMap((number) => results[number - 1] ?? [])) {
            for (const place of closestRanges(text, passagesOf(result)).slice(0, 1)) factAt(turn, place);
          }
        }
        // An answer that cites nothing is still an answer, and no gap in the sources.
        if (turn.facts.length === 0 && !DECLINED.test(agent_utterance.trim())) {
          for (const { sentence } of claimsOf(readStormProse(agent_utterance)).slice(0, MOST_UNCITED)) {
            for (const place of closestRanges(sentence.text, turn.passages).slice(0, 1)) factAt(turn, place);
          }
        }
        return turn;
      },
    );
  });
  const retrieved = new Set(turns.flatMap(({ passages }) => passages));
  const unasked = [...references.values()].flatMap(passagesOf).filter((passage) => !retrieved.has(passage));
  if (unasked.length)
    turns.push(makeTurn(REFERENCE_LIST, 1, "Which other sources does the article cite?", [], unasked));

  return {
    cite: (sentence, source) =>
      closestRanges(sentence, passagesOf(source)).flatMap((place) => {
        const turn = turns.find(({ passages }) => passages.some(({ id }) => id === place.passageId));
        return turn ? [factAt(turn, place)] : [];
      }),
    events: () => [
      {
        step: "personas",
        event: { type: "personas.chosen", personas: [...new Set(turns.map(({ persona }) => persona))] },
      },
      ...turns.flatMap(eventsOf),
      { step: "questions", event: { type: "questions.joined", questionIds: [] } },
    ],
  };
}
