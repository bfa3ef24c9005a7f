import { mapSentences, type Section } from "#lib/domain/article/body";
import { lettersOf } from "#lib/domain/article/copied";

export const sentencesIn = (sections: Section[]) =>
  sections.flatMap(({ blocks }) => blocks.flatMap(({ sentences }) => sentences));

/** The part of `current` that a person wrote, by `ownIds`, and that `proposed` does not say in the same words. */
export function ownLeftOut(current: Section[], proposed: Section[], ownIds: string[]): Section[] {
  const said = new Set(sentencesIn(proposed).map(({ text }) => lettersOf(text)));
  const isLeftOut = ({ id, text }: { id: string; text: string }) => ownIds.includes(id) && !said.has(lettersOf(text));
  return mapSentences(current, (sentence) => (isLeftOut(sentence) ? [sentence] : [])).filter(
    ({ blocks }) => blocks.length > 0,
  );
}

/** Puts each of `own` at the end of the section of its heading, and brings a subheading that is gone back with it. */
export function withOwn(proposed: Section[], own: Section[]): Section[] {
  const under = (heading: string | null) =>
    own.filter((part) => part.heading === heading).flatMap(({ blocks }) => blocks);
  const isFirst = (section: Section) => proposed.find(({ heading }) => heading === section.heading) === section;
  return [
    ...proposed.map((section) =>
      isFirst(section) ? { ...section, blocks: [...section.blocks, ...under(section.heading)] } : section,
    ),
    ...own.filter((part) => !proposed.some(({ heading }) => heading === part.heading)),
  ];
}
