import {
  type Block,
  claimsOf,
  type HeldBack,
  mapSentences,
  type Section,
  type Sentence,
} from "#lib/domain/article/body";
import { structuresOf } from "#lib/domain/article/structures";
import type { Brief } from "#lib/domain/run/brief";
import { type Evidence, procedureOf, unitsOf } from "#lib/domain/run/research";
import { plural } from "#lib/domain/text/plural";
import { wordCount } from "#lib/domain/text/word-count";
import { citedBy } from "./faults";
import { dropEmptySections } from "./tidy";

/** How far an article may run over the length that was asked for. */
export const OVERRUN = 1.2;

/** A model's lead needs room for the exceptions to what it says. */
export function leadWords({ words, writer }: Pick<Brief, "words" | "writer">): number {
  const wanted = writer === "model" ? Math.min(Math.max(words * 0.1, 60), words * 0.3) : Math.max(words * 0.07, 25);
  return Math.round(Math.min(wanted, 120));
}

const wordsOf = (sentences: Sentence[]) =>
  sentences.reduce((sum, { text, leadIn }) => sum + (leadIn ? 0 : wordCount(text)), 0);
const sentencesOf = ({ blocks }: Section) => blocks.flatMap(({ sentences }) => sentences);

export function lengthOf(sections: Section[]): number {
  return wordsOf(sections.flatMap(sentencesOf));
}

/** What may be cut next, from the longest part first. The gentlest kind of cut that is left decides. */
function possibleCuts(sections: Section[], evidence: Evidence[], keepsSections: boolean): Sentence[][] {
  const procedures = (sentence: Sentence) => citedBy([sentence], evidence).flatMap((one) => procedureOf(one) ?? []);
  // A paragraph is one thought, in any language. Within it, so is what comes from one paragraph of a source.
  const paragraphs = (sentence: Sentence, block: Block) => [block, ...procedures(sentence)];
  const thoughts = (sentence: Sentence, block: Block) => [
    ...citedBy([sentence], evidence).map(
      (one) => `${block.sentences[0]?.id}/${one.passage.id}/${unitsOf(one)[0]?.block}`,
    ),
    ...procedures(sentence),
  ];
  // The lead is never cut: its last sentence is likely to be the exception to its first.
  const parts = sections.filter(({ level, blocks }) => level > 1 && blocks.length > 0);
  const longest = parts.toSorted((a, b) => lengthOf([b]) - lengthOf([a]));
  const endings = (tiesOf: typeof paragraphs) =>
    longest.flatMap((part) => structuresOf(part, tiesOf).slice(1).slice(-1));
  const hasTextAbove = (part: Section) =>
    part.level > 2 && (sections[sections.indexOf(part) - 1]?.blocks.length ?? 0) > 0;

  const kinds = [
    () => endings(paragraphs),
    () => endings(thoughts),
    () => longest.filter(hasTextAbove).map(sentencesOf),
    () => (keepsSections || parts.length < 2 ? [] : parts.slice(-1).map(sentencesOf)),
  ];
  return (
    kinds
      .values()
      .map((cuts) => cuts())
      .find((cuts) => cuts.length > 0) ?? []
  );
}

function describeCuts(before: Section[], after: Section[], cut: HeldBack[], words: number): string[] {
  const losses = [...Map.groupBy(cut, ({ heading }) => heading)].map(([heading, own]) => {
    const remains = after.some((part) => part.heading === heading);
    return remains ? `${plural(own.length, "sentence")} of “${heading}”` : `all of “${heading}”`;
  });
  const length = Math.round(lengthOf(after));
  return [
    cut.length > 0 &&
      `The draft had ${Math.round(lengthOf(before))} words. Cut to fit ${words}, and listed as held back: ${losses.join(", ")}.`,
    length > words * OVERRUN &&
      `The article has ${length} words where ${words} were asked for. A further cut would have emptied a section or broken a list, a table or a procedure.`,
  ].filter((warning) => warning !== false);
}

/**
 * Cuts whole structures off the ends of sections until the article fits, and lists them. With `keepsSections`, as when
 * a person has chosen them, each keeps its first structure even if the article then runs over.
 */
export function fitLength(
  article: Section[],
  { words, keepsSections }: { words: number; keepsSections: boolean },
  evidence: Evidence[],
): { sections: Section[]; heldBack: HeldBack[]; warnings: string[] } {
  let sections = article;
  for (let excess = lengthOf(sections) - words * OVERRUN; excess > 0; excess = lengthOf(sections) - words * OVERRUN) {
    const cuts = possibleCuts(sections, evidence, keepsSections);
    // A long table does not go for the sake of a few words, if something shorter will do.
    const [enough] = cuts.filter((one) => wordsOf(one) >= excess).sort((a, b) => wordsOf(a) - wordsOf(b));
    const cut = enough ?? cuts[0];
    if (!cut) break;
    sections = dropEmptySections(mapSentences(sections, (sentence) => (cut.includes(sentence) ? [] : [sentence])));
  }
  const kept = new Set(sections.flatMap(sentencesOf));
  const reason = `It did not fit in ${words} words.`;
  const heldBack = claimsOf(article)
    .filter(({ sentence }) => !kept.has(sentence))
    .map(({ sentence: { text, factIds }, section: { heading } }) => ({ text, factIds, reason, heading }));
  return { sections, heldBack, warnings: describeCuts(article, sections, heldBack, words) };
}
