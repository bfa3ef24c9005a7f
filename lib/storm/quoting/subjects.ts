import type { Passage } from "#lib/domain/document";

/** A section of a source that bears on the topic, and so something to ask about. */
export type Subject = { label: string; passages: [Passage, ...Passage[]] };

/** Source headings end as their authors pleased; ours do not. */
export const tidyHeading = (heading: string): string =>
  heading
    .replace(/[.:。：]+$/, "")
    .slice(0, 200)
    .trim() || heading;

export const headingOf = ({ document, headings }: Passage): string => tidyHeading(headings.at(-1) ?? document.title);

/** The survey's sections, best first. A heading that several documents share is told apart by its title. */
export function subjectsOf(survey: Passage[]): Subject[] {
  const sections = [...Map.groupBy(survey, ({ document, headings }) => [document.id, ...headings].join("\n")).values()];
  const firsts = sections.flatMap((passages) => passages.slice(0, 1));
  return firsts.map((first, index) => {
    const shared =
      first.headings.length > 0 && firsts.some((other) => other !== first && headingOf(other) === headingOf(first));
    const label = shared ? `${tidyHeading(first.document.title)}: ${headingOf(first)}` : headingOf(first);
    return { label: label.replaceAll(";", ","), passages: [first, ...(sections[index]?.slice(1) ?? [])] };
  });
}

export function questionAbout({ label, passages: [{ document, headings }] }: Subject): string {
  if (/[?？]$/.test(label)) return label;
  const title = tidyHeading(document.title);
  return headings.length
    ? `What does “${title}” say under “${tidyHeading(headings.at(-1) ?? "")}”?`
    : `What does “${title}” say about it?`;
}
