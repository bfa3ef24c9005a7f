import type { Section } from "#lib/domain/article/body";
import { lettersOf } from "#lib/domain/article/copied";

const isSame = (one: Section, other: Section) => lettersOf(one.heading ?? "") === lettersOf(other.heading ?? "");

/** No heading stands twice. A subsection joins its namesake in the same section, or else takes its section's name too. */
export function withDistinctHeadings(sections: Section[]): Section[] {
  const result: Section[] = [];
  let family: { own: Section; shown: Section }[] = [];
  for (const own of sections) {
    if (own.level <= 2) family = [];
    const namesake = family.find((member) => isSame(member.own, own));
    if (namesake) {
      namesake.shown.blocks.push(...own.blocks);
      continue;
    }
    const taken = [...sections.filter(({ level }) => level <= 2), ...result];
    const clashes = own.level > 2 && taken.some((other) => isSame(other, own));
    const shown = {
      ...own,
      blocks: [...own.blocks],
      ...(clashes && { heading: `${family[0]?.own.heading}: ${own.heading}` }),
    };
    family.push({ own, shown });
    result.push(shown);
  }
  return result;
}
