import { expect } from "vitest";
import { type Article, evidenceOf } from "#lib/domain/article/article";
import { claimsOf } from "#lib/domain/article/body";

/** Every sentence leads to a fact, every fact to its passage's exact words, and on to a question and a persona. */
export function expectWholeTrail(article: Article | null): void {
  const { research, sections } = article ?? expect.fail("There is no article.");
  const evidence = evidenceOf(research);
  expect(claimsOf(sections).length).toBeGreaterThan(0);
  for (const { sentence } of claimsOf(sections)) {
    expect(sentence.factIds.length, sentence.text).toBeGreaterThan(0);
    expect(sentence.factIds.filter((id) => !evidence.has(id))).toEqual([]);
  }
  for (const turn of research.turns) {
    expect(research.personas.map(({ id }) => id)).toContain(turn.personaId);
    for (const { id, passageId, quote, start, end } of turn.facts) {
      expect(turn.passageIds).toContain(passageId);
      expect(evidence.get(id)?.passage.text.slice(start, end)).toBe(quote);
    }
  }
}
