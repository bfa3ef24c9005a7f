import { claimsOf, mapSentences, type Section, withSubsections } from "#lib/domain/article/body";

/** Removes what losing sentences leaves behind: a lead-in to nothing, and a heading over nothing. */
export function dropEmptySections(sections: Section[]): Section[] {
  const led = mapSentences(sections, (sentence, block, { blocks }) => {
    const next = blocks[blocks.indexOf(block) + 1];
    return sentence.leadIn && (!next || next.kind === "prose") ? [] : [sentence];
  });
  return led.filter(
    (section, index) => claimsOf(section.level === 2 ? withSubsections(led, index) : [section]).length > 0,
  );
}
