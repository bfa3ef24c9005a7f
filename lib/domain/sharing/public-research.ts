import type { Article } from "#lib/domain/article/article";
import { citationNumbers } from "#lib/domain/article/body";
import type { Passage } from "#lib/domain/library/document";

export type PublicInterview = {
  persona: { id: string; name: string };
  questions: { id: string; text: string; answered: boolean; numbers: number[] }[];
};

/**
 * Personas and questions are made from the titles and headings of the sources. This blanks those of the hidden
 * passages, unless `shown`, the article's own text, has them anyway.
 */
export function withoutNamesOf(hidden: Passage[], shown: string): (text: string) => string {
  const said = shown.toLowerCase();
  const names = new Set(hidden.flatMap(({ document, headings }) => [document.title, document.origin, ...headings]));
  const secret = [...names].filter((name) => name.length > 2 && !said.includes(name.toLowerCase()));
  if (secret.length === 0) return (text) => text;
  const patterns = secret
    .sort((a, b) => b.length - a.length)
    .map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  const anyName = new RegExp(patterns.join("|"), "gi");
  return (text) => text.replace(anyName, "[private]");
}

/** The questions only. The answers hold quotes that the article never used. */
export function interviewsOf({ research, sections }: Article, clean: (text: string) => string): PublicInterview[] {
  const numbers = citationNumbers(sections);
  const interviews = research.personas.map(({ id, name }) => ({
    persona: { id, name: clean(name) },
    questions: research.turns
      .filter((turn) => turn.personaId === id)
      .map(({ id, text, facts }) => ({
        id,
        text: clean(text),
        answered: facts.length > 0,
        numbers: facts.flatMap((fact) => numbers.get(fact.id) ?? []).sort((a, b) => a - b),
      })),
  }));
  return interviews.filter(({ questions }) => questions.length > 0);
}
