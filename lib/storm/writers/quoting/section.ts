import type { Section } from "#lib/domain/article/body";
import type { Passage } from "#lib/domain/library/document";
import { OVERRUN } from "#lib/storm/evidence/length";
import type { Step, Writer } from "../writer";
import { choose, inReadingOrder } from "./choose";
import { piecesOf, sectionKey, sizeOf } from "./lines";
import { labelsOf, quoted } from "./place";
import { type Quotable, quotablesOf } from "./quotables";
import { measureOf } from "./reading";
import type { Study } from "./study";
import { headingOf, tidyHeading } from "./subjects";

/** Quotations from one place that run longer than this get a subheading instead of a run-in label. */
const SUBSECTION_WORDS = 70;

/** The section's facts in the sources' own words and order, each run of them under the place that it comes from. */
export async function section(study: Study, step: Step, input: Parameters<Writer["section"]>[1]): Promise<Section[]> {
  const { heading, scope } = input.section;
  const survey = await study.survey(step);
  // It cannot follow an instruction, but it can prefer the facts that are about it.
  const asked = input.rewrite?.instruction;
  const passages = input.evidence.map(({ passage }) => passage);
  const measure = measureOf(asked ?? `${heading}. ${scope}`, passages, survey.passages);
  const all = await quotablesOf(study, measure, input.evidence);
  const whole = [...piecesOf(all).keys()];
  const words = input.words * OVERRUN;
  // This writer's own outline holds only what fits, and has spent what the lead leaves over.
  const isMeasured = !input.rewrite && !study.brief.outline.length && !study.brief.stopAtOutline;
  const chosen = isMeasured || sizeOf(whole) <= words ? whole : choose(whole, { words });
  const runs = Map.groupBy(inReadingOrder(chosen.length ? chosen : all), ({ passage }) => sectionKey(passage));

  const sections: Section[] = [{ heading, level: 2, blocks: [] }];
  let above: Passage | undefined;
  // What needs no label comes first, where it cannot be taken for part of something that has one.
  const needsLabel = ([first]: Quotable[]) => Number(first && labelsOf(first.evidence, survey, [heading]).length > 0);
  for (const run of [...runs.values()].sort((a, b) => needsLabel(a) - needsLabel(b))) {
    const [first] = run;
    if (!first) continue;
    const { passage, evidence } = first;
    // A title is named once; what follows from the same document needs only its headings.
    const told =
      above?.document.id === passage.document.id ? [heading, tidyHeading(passage.document.title)] : [heading];
    const place = labelsOf(evidence, survey, told).join(" › ") || (needsLabel(run) ? headingOf(passage) : "");
    // A run-in label speaks for one paragraph.
    const isParagraph = run.every(({ unit }) => unit.kind === "prose" && unit.block === first.unit.block);
    const fitsLabel = sections.length === 1 && isParagraph && sizeOf(run) <= SUBSECTION_WORDS;
    if (!place || fitsLabel) sections[0]?.blocks.push(...quoted(run, place ? [place] : []));
    else sections.push({ heading: place, level: 3, blocks: quoted(run, []) });
    above = passage;
  }
  return sections;
}
