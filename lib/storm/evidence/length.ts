import { claimsOf, type HeldBack, mapSentences, type Section, type Sentence } from "#lib/domain/article/body";
import type { Brief } from "#lib/domain/run/brief";
import { type Evidence, procedureOf } from "#lib/domain/run/research";
import { wordCount } from "#lib/domain/text/word-count";
import { dropEmptySections } from "./tidy";

/** How far an article may run over the length that was asked for. */
export const OVERRUN = 1.2;

export function leadWords({ words }: Pick<Brief, "words">): number {
  return Math.round(Math.min(Math.max(words * 0.07, 25), 120));
}

export function lengthOf(sections: Section[]): number {
  return claimsOf(sections).reduce((sum, { sentence }) => sum + wordCount(sentence.text), 0);
}

/** Takes sentences off the end of the longest part until the article fits, a procedure all at once, and lists them. */
export function fitLength(
  article: Section[],
  words: number,
  evidence: Evidence[],
): { sections: Section[]; heldBack: HeldBack[] } {
  const procedures = new Map(evidence.map((one) => [one.fact.id, procedureOf(one)]));
  const procedureIn = (sentence: Sentence) => sentence.factIds.map((id) => procedures.get(id)).find(Boolean);
  const reason = `It did not fit in ${words} words.`;
  const heldBack: HeldBack[] = [];

  function lastPiece(section: Section): Sentence[] {
    const claims = claimsOf([section]).map(({ sentence }) => sentence);
    const last = claims.at(-1);
    const procedure = last && section.level > 1 && procedureIn(last);
    const piece = claims.filter((sentence) => sentence === last || (procedure && procedureIn(sentence) === procedure));
    const before = claims.findLast((sentence) => !piece.includes(sentence));
    return before && /[:：]$/.test(before.text) ? [before, ...piece] : piece;
  }

  let sections = article;
  while (lengthOf(sections) > words * OVERRUN) {
    const longest = sections.filter((part) => claimsOf([part]).length).sort((a, b) => lengthOf([b]) - lengthOf([a]));
    // A part loses its last words only when no other has any to spare, and the lead never does.
    const victim =
      longest.find((part) => lastPiece(part).length < claimsOf([part]).length) ??
      longest.find((part) => part.level > 1);
    if (!victim) break;
    const piece = lastPiece(victim);
    heldBack.unshift(...piece.map(({ text, factIds }) => ({ text, factIds, reason, heading: victim.heading })));
    sections = dropEmptySections(mapSentences(sections, (sentence) => (piece.includes(sentence) ? [] : [sentence])));
  }
  return { sections, heldBack };
}
