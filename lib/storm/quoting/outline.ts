import { BRIEF_LIMITS } from "#lib/domain/brief";
import type { Outline } from "#lib/domain/outline";
import { wordCount } from "#lib/domain/word-count";
import { leadWords, OVERRUN } from "../evidence/length";
import type { Step, Writer } from "../writer";
import { inReadingOrder, isOwnQuestion } from "./answer";
import { choose } from "./choose";
import { type Quotable, quotablesOf } from "./quotables";
import type { Study } from "./study";
import { headingOf, subjectsOf, tidyHeading } from "./subjects";
import { contextOf } from "./worth";

/** Below this share of the best sentence's worth, a sentence would only be padding. */
const FLOOR = 0.08;
/** Fewer words than this do not carry a section of their own. */
const SMALL_SECTION = 45;

/** The headings under which the sources themselves treat the topic. */
export async function draftOutline(study: Study, step: Step): Promise<Outline> {
  return subjectsOf(await study.survey(step)).map(({ label }) => ({
    heading: label,
    scope: "",
    subheadings: [],
    factIds: [],
  }));
}

type Part = { heading: string; own: Quotable[]; guests: Quotable[] };

const sizeOf = (some: Quotable[]) => some.reduce((sum, { text }) => sum + wordCount(text), 0);
const worthOf = (some: Quotable[]) => some.reduce((sum, { worth }) => sum + worth, 0);

/** Facts from one place make one part, and a part that would dwarf the others is cut at its source's next headings. */
function partsOf(facts: Quotable[], longest: number, depth = 0): Part[] {
  const groups = Map.groupBy(facts, ({ passage }) =>
    [passage.document.id, ...passage.headings.slice(0, depth)].join("\n"),
  );
  return [...groups.values()].flatMap((own) => {
    const [first] = own;
    if (!first) return [];
    const deeper = own.some(({ passage }) => passage.headings.length > depth);
    const together = new Set(own.map(({ passage }) => passage.headings[depth])).size === 1;
    if (deeper && (sizeOf(own) > longest || (together && depth > 0))) return partsOf(own, longest, depth + 1);
    const { passage } = first;
    return [
      {
        heading: headingOf({ ...passage, headings: passage.headings.slice(0, together ? depth + 1 : depth) }),
        own,
        guests: [],
      },
    ];
  });
}

/** Keeps the weightiest parts as sections, and gives each of the others to the section that it is most like. */
async function merge(study: Study, parts: Part[]): Promise<Part[]> {
  const ranked = parts.toSorted((a, b) => worthOf(b.own) - worthOf(a.own));
  const large = ranked
    .filter((part, rank) => rank < 2 || sizeOf(part.own) >= SMALL_SECTION)
    .slice(0, BRIEF_LIMITS.sections);
  const hosts = parts.filter((part) => large.includes(part));
  const guests = parts.filter((part) => !large.includes(part));
  const describe = ({ own }: Part) => [own[0] && contextOf(own[0].passage), ...own.map(({ text }) => text)].join(" ");
  const likeness = await study.similarity(guests.map(describe), hosts.map(describe));
  for (const [index, guest] of guests.entries()) {
    const fits = likeness[index] ?? [];
    hosts[fits.indexOf(Math.max(...fits))]?.guests.push(...guest.own);
  }
  return hosts;
}

/** Chooses the facts that the article has room for, and arranges them under their sources' own headings. */
export async function reviseOutline(
  study: Study,
  step: Step,
  { turns, evidence }: Parameters<Writer["reviseOutline"]>[1],
): Promise<Outline> {
  const { brief } = study;
  const quotables = await quotablesOf(study, step, evidence);
  // What a person asked for belongs in the article, however far it lies from the topic's own words.
  const most = Math.max(...quotables.map(({ worth }) => worth));
  for (const turn of turns) {
    if (!(await isOwnQuestion(study, step, turn.text))) continue;
    const asked = quotables.filter(({ passage, unit }) =>
      turn.facts.some(({ passageId, start }) => passageId === passage.id && start === unit.start),
    );
    for (const one of asked) if (one.worth > 0) one.worth = Math.max(one.worth, most / 2);
  }

  const words = (brief.words - leadWords(brief)) * (OVERRUN - 0.02);
  const chosen = inReadingOrder(choose(quotables, { words, floor: FLOOR }));
  const sections = await merge(study, partsOf(chosen, Math.max(sizeOf(chosen) / 4, SMALL_SECTION)));

  return sections.map(({ heading, own, guests }) => {
    const title = tidyHeading(own[0]?.passage.document.title ?? "");
    const taken = sections.filter((other) => other.heading.toLowerCase() === heading.toLowerCase()).length > 1;
    const facts = [...own, ...guests];
    return {
      heading: taken && title !== heading ? `${title}: ${heading}` : heading,
      scope: [...new Set(facts.map(({ passage }) => headingOf(passage)))].join("; ").slice(0, BRIEF_LIMITS.note),
      subheadings: [],
      factIds: facts.map(({ evidence }) => evidence.fact.id),
    };
  });
}
