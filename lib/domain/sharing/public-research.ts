import type { Article } from "#lib/domain/article/article";
import { citationNumbers } from "#lib/domain/article/body";

export type PublicInterview = {
  persona: { id: string; name: string };
  questions: { id: string; text: string; answered: boolean; numbers: number[] }[];
};

/**
 * The questions only. The answers hold quotes that the article never used. Personas and questions are worded from the
 * sources' titles and headings, in ways that no search finds again, so without `clean` they are only numbered.
 */
export function interviewsOf({ research, sections }: Article, clean?: (text: string) => string): PublicInterview[] {
  const numbers = citationNumbers(sections);
  const interviews = research.personas.map(({ id, name }, at) => ({
    persona: { id, name: clean?.(name) ?? `Persona ${at + 1}` },
    questions: research.turns
      .filter((turn) => turn.personaId === id)
      .map(({ id, text, facts }, turn) => ({
        id,
        text: clean?.(text) ?? `Question ${turn + 1}`,
        answered: facts.length > 0,
        numbers: facts.flatMap((fact) => numbers.get(fact.id) ?? []).sort((a, b) => a - b),
      })),
  }));
  return interviews.filter(({ questions }) => questions.length > 0);
}
