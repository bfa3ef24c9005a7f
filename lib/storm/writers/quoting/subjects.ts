import type { Passage } from "#lib/domain/library/document";
import { sectionKey } from "./lines";
import { type Candidate, worthOf } from "./worth";

/** A section of a source that has something to say on the topic, and so something to ask about. */
export type Subject = { label: string; passage: Passage; wanted: Candidate[] };

/** Without the numbering and the closing mark that it has in its source. */
export const tidyHeading = (heading: string): string =>
  heading
    .replace(/^(?:\d+\.)+\s+|[.:。：¶]+$/g, "")
    .slice(0, 140)
    .trim() || heading;

export const headingOf = ({ document, headings }: Passage): string => tidyHeading(headings.at(-1) ?? document.title);

/** The sections that hold these units, weightiest first. A heading that two of them share is told apart by its title. */
export function subjectsOf(candidates: Candidate[]): Subject[] {
  const sections = [...Map.groupBy(candidates, ({ passage }) => sectionKey(passage)).values()]
    .sort((a, b) => worthOf(b) - worthOf(a))
    .flatMap((wanted) => (wanted[0] ? [{ wanted, passage: wanted[0].passage }] : []));
  return sections.map(({ wanted, passage }) => {
    const heading = headingOf(passage);
    const shared =
      passage.headings.length > 0 &&
      sections.some((other) => other.wanted !== wanted && headingOf(other.passage) === heading);
    // A persona's focus is its subjects' labels with semicolons between them.
    const label = (shared ? `${tidyHeading(passage.document.title)}: ${heading}` : heading).replaceAll(";", ",");
    return { label, passage, wanted };
  });
}
