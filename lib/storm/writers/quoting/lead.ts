import type { Block } from "#lib/domain/article/body";
import type { Brief } from "#lib/domain/run/brief";
import { leadWords } from "#lib/storm/evidence/length";
import { quoteBlocks } from "#lib/storm/evidence/quote-blocks";
import type { Step, Writer } from "../writer";
import { choose, inReadingOrder } from "./choose";
import { labelled, labelsOf, narrowings } from "./place";
import { type Quotable, quotablesOf } from "./quotables";
import type { Study } from "./study";
import { pointsBack, tiedTo } from "./ties";
import { sizeOf, worthOf } from "./worth";

const MOST_SENTENCES = 2;
/** A document's opening serves as the lead if it is this close to the topic, beside the document's best lines. */
const FITTING = 0.5;

const mainOf = (all: Quotable[]) => {
  const id = inReadingOrder(all)[0]?.passage.document.id;
  return all.filter(({ passage }) => passage.document.id === id);
};
const isProse = ({ passage, unit }: Quotable) => tiedTo(passage, unit).every(({ kind }) => kind === "prose");

/** The main document's own introduction, if that is about the topic. The body leaves it to the lead. */
export function openingOf(brief: Brief, all: Quotable[]): Quotable[] {
  const main = mainOf(all);
  const introduction = main.filter((one) => one.passage.ordinal === 0 && !one.passage.headings.length && isProse(one));
  const opening = inReadingOrder(choose(introduction, { words: leadWords(brief), floor: 0.3 }));
  const best = choose(main, { words: 3 * leadWords(brief) });
  const fitting = worthOf(opening) / sizeOf(opening) >= (FITTING * worthOf(best)) / sizeOf(best);
  return fitting && sizeOf(opening) <= leadWords(brief) && sizeOf(opening) < sizeOf(all) / 4 ? opening : [];
}

/** Weighty sentences that open a paragraph, and so can stand without it, and that hold for every reader. */
function summaryOf(cited: Quotable[], topic: string, words: number): Quotable[] {
  const stands = ({ passage, unit, text, worth }: Quotable) =>
    unit.kind === "prose" &&
    worth > 0 &&
    !pointsBack(text) &&
    tiedTo(passage, unit).length === 1 &&
    passage.units.find(({ block }) => block === unit.block) === unit;
  const general = cited.filter((one) => stands(one) && !narrowings(one.evidence, topic).length);
  const chosen: Quotable[] = [];
  for (const one of general.sort((a, b) => b.worth - a.worth)) {
    const elsewhere = !chosen.some(({ passage }) => passage === one.passage);
    if (elsewhere && chosen.length < MOST_SENTENCES && sizeOf([...chosen, one]) <= words) chosen.push(one);
  }
  return inReadingOrder(chosen);
}

/** The sources' own introduction, or else the body's weightiest sentences. */
export async function lead(
  study: Study,
  step: Step,
  { evidence, unused, words }: Parameters<Writer["lead"]>[1],
): ReturnType<Writer["lead"]> {
  const survey = await study.survey(step);
  const all = await quotablesOf(study, survey, [...evidence, ...unused]);
  const cited = all.filter((one) => evidence.includes(one.evidence));
  const opening = openingOf(study.brief, all).filter((one) => !cited.includes(one));
  const summary = opening.length ? opening : summaryOf(cited, survey.topic, words);
  const chosen = summary.length ? summary : inReadingOrder(choose(cited.filter(isProse), { words: 1 }));
  const [first] = chosen.length ? chosen : cited;

  const quoted = quoteBlocks((chosen.length ? chosen : cited.slice(0, 1)).map((one) => one.evidence));
  const blocks: Block[] = chosen.length
    ? [{ kind: "prose", depth: 0, sentences: quoted.flatMap(({ sentences }) => sentences) }]
    : quoted;
  const narrow = first && narrowings(first.evidence, survey.topic).length > 0;
  const place = narrow ? labelsOf(first.evidence, survey, []).join(" › ") : "";
  return {
    title: study.brief.topic,
    lead: { heading: null, level: 1, blocks: labelled(blocks, place) ?? blocks },
    repeats: [],
  };
}
