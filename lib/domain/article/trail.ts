import type { Evidence, Persona, Question, Turn } from "#lib/domain/run/research";
import { type Article, evidenceOf, type Research } from "./article";
import { citationNumbers } from "./body";

/** The way from a fact back to its passage, its question and whoever asked it. */
export type Trail = Evidence & { question: Question & Pick<Turn, "keywords">; persona: Persona };

type Written = Pick<Article, "sections" | "research">;

function allTrails(research: Research): Trail[] {
  const evidence = evidenceOf(research);
  return research.turns.flatMap(({ facts, passageIds: _, ...question }) => {
    const persona = research.personas.find(({ id }) => id === question.personaId);
    return facts.flatMap(({ id }) => {
      const found = evidence.get(id);
      return found && persona ? [{ ...found, question, persona }] : [];
    });
  });
}

/** By fact id. */
export function citedTrails({ sections, research }: Written): Record<string, Trail> {
  const cited = citationNumbers(sections);
  return Object.fromEntries(
    allTrails(research).flatMap((trail) => (cited.has(trail.fact.id) ? [[trail.fact.id, trail]] : [])),
  );
}

/** Words that two personas both found count once, and as used if either's fact is cited. */
export function unusedTrails({ sections, research }: Written): Trail[] {
  const cited = citationNumbers(sections);
  const trails = allTrails(research);
  const place = ({ fact, passage }: Trail) => JSON.stringify([passage.document.origin, passage.headings, fact.quote]);
  const seen = new Set(trails.filter(({ fact }) => cited.has(fact.id)).map(place));
  return trails.filter((trail) => !seen.has(place(trail)) && seen.add(place(trail)));
}

/** The questions that the sources did not answer, at any time that they were asked. */
export function unansweredQuestions({ turns }: Research): Question[] {
  const seen = new Set(turns.filter(({ facts }) => facts.length > 0).map(({ text }) => text));
  return turns.filter(({ text }) => !seen.has(text) && seen.add(text));
}
