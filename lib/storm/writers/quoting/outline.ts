import { BRIEF_LIMITS, type PageKind } from "#lib/domain/run/brief";
import type { Outline } from "#lib/domain/run/outline";
import { leadWords, OVERRUN } from "#lib/storm/evidence/length";
import type { Step, Writer } from "../writer";
import { isOwnQuestion } from "./answer";
import { isQuoted } from "./ask";
import { choose, inReadingOrder } from "./choose";
import { disagreements } from "./exceptions";
import { sizeOf } from "./lines";
import { leadOf, leadsUpTo } from "./opening";
import { type Given, labelsOf } from "./place";
import { type Quotable, quotablesOf } from "./quotables";
import { contextOf } from "./reading";
import { floorOf, mostParts, type Study } from "./study";
import { headingOf, tidyHeading } from "./subjects";
import { worthOf } from "./worth";

/** Fewer words than this do not carry a section of their own. */
const SMALL_SECTION = 40;
/** In words. A shorter article cannot afford to say its lead twice. */
const ROOM_TO_REPEAT = 500;

/** The headings under which the sources themselves treat the topic. */
export async function draftOutline(study: Study, step: Step): Promise<Outline> {
  const { subjects } = await study.survey(step);
  return subjects.map(({ label }) => ({ heading: label, scope: "", subheadings: [], factIds: [] }));
}

/** The headings that all of a part's facts stand under. */
function pathOf(part: Quotable[]): string[] {
  const [first = []] = part.map(({ passage }) => passage.headings);
  const fork = first.findIndex((heading, depth) => part.some(({ passage }) => passage.headings[depth] !== heading));
  return fork < 0 ? first : first.slice(0, fork);
}

/** The weightiest piece of a part that can stand as a section under its own heading. */
function pieceOf(part: Quotable[], smallest: number): Quotable[] | undefined {
  const depth = pathOf(part).length;
  const below = part.filter(({ passage }) => passage.headings.length > depth);
  const pieces = [...Map.groupBy(below, ({ passage }) => passage.headings[depth]).values()];
  return pieces.filter((piece) => sizeOf(piece) >= smallest).sort((a, b) => worthOf(b) - worthOf(a))[0];
}

/** A section for each document, or for its main headings where it would dwarf the others. */
function partsOf(facts: Quotable[], most: number): Quotable[][] {
  let parts = [...Map.groupBy(facts, ({ passage }) => passage.document.id).values()];
  for (;;) {
    const smallest = parts.length < 2 ? 1 : SMALL_SECTION;
    const long = parts.filter((part) => sizeOf(part) > sizeOf(facts) / most).sort((a, b) => sizeOf(b) - sizeOf(a));
    // What lies under one heading stays there as subsections, unless it is all that there is.
    const whole = long.find((part) => (parts.length < 2 || !pathOf(part).length) && pieceOf(part, smallest));
    const piece = whole && pieceOf(whole, smallest);
    if (!whole || !piece || parts.length >= most) break;
    parts = parts.flatMap((part) => (part === whole ? [whole.filter((one) => !piece.includes(one)), piece] : [part]));
  }
  const documents = Map.groupBy(
    parts.filter((part) => part.length > 0),
    ([first]) => first?.passage.document.id,
  );
  // A long document may come to the topic late, so only its introduction keeps its place.
  const opens = (part: Quotable[]) => Number(part.some(({ passage }) => !passage.headings.length));
  const density = (part: Quotable[]) => worthOf(part) / sizeOf(part);
  return [...documents.values()].flatMap((own) => own.sort((a, b) => opens(b) - opens(a) || density(b) - density(a)));
}

function inOrderFor(kind: PageKind, parts: Quotable[][]): Quotable[][] {
  const hasSteps = (part: Quotable[]) => Number(part.some(({ unit }) => unit.kind === "step"));
  if (kind === "how-to") return parts.toSorted((a, b) => hasSteps(b) - hasSteps(a));
  return kind === "briefing" ? parts.toSorted((a, b) => worthOf(b) / sizeOf(b) - worthOf(a) / sizeOf(a)) : parts;
}

function asQuestion(heading: string): string {
  return /[?？]$|^(?:how|what|when|where|which|who|why)\b/i.test(heading)
    ? heading
    : `What should I know about “${heading}”?`;
}

/** What a part may be called, the plainest first. */
function namesFor(facts: Quotable[], given: Given): string[] {
  const [first] = facts;
  if (!first) return [];
  const title = tidyHeading(first.passage.document.title);
  const place = labelsOf(first.evidence, given, [], pathOf(facts));
  const name = (place.length > 2 ? [place[0], place.at(-1)] : place).join(": ") || title;
  const own = `${title}: ${place.at(-1) ?? title}`;
  return [
    name,
    ...(place.length && place[0] !== title ? [own] : []),
    `${name.slice(0, 200)} (${first.passage.document.origin.slice(-90)})`,
  ];
}

/** Chooses the facts that the article has room for, and arranges them under their sources' own headings. */
export async function reviseOutline(
  study: Study,
  step: Step,
  { turns, evidence }: Parameters<Writer["reviseOutline"]>[1],
): Promise<Outline> {
  const { brief } = study;
  const survey = await study.survey(step);
  const weighed = await quotablesOf(study, survey, evidence);
  // What a person asked for belongs in the article, however far it lies from the topic's own words.
  const asked = turns.filter(({ text }) => isOwnQuestion(study, survey, text));
  const fair = Math.max(...weighed.map(({ worth }) => worth)) / 3;
  const quotables = weighed.map((one) =>
    one.worth > 0 && isQuoted(asked, one) ? { ...one, worth: Math.max(one.worth, fair) } : one,
  );

  const opening = leadOf(brief, quotables);
  const words = brief.words * OVERRUN - (sizeOf(opening) || leadWords(brief));
  // Lines taken from the middle of a document would leave a hole there, so the body repeats them if it has room.
  const isMoved = brief.words < ROOM_TO_REPEAT || opening[0]?.passage.ordinal === 0;
  const rest = quotables.filter((one) => !opening.includes(one) && !leadsUpTo(opening, one));
  const within = { words, documents: mostParts(brief), floor: floorOf(brief), beside: opening };
  const repeating = isMoved ? [] : choose(quotables, within);
  const opensAlike = opening.some((one) => one === inReadingOrder(repeating)[0]);
  const chosen = isMoved || opensAlike ? choose(rest, within) : repeating;
  for (const pair of disagreements([...new Set([...opening, ...chosen])])) {
    const [one, other] = pair.map(({ line, figure }) => `“${figure}” under “${contextOf(line.passage)}”`);
    step.warn(`The sources give ${one}, and ${other}. Both are quoted. Check which holds when.`);
  }

  const sections: { heading: string; facts: Quotable[] }[] = [];
  const parts = partsOf(inReadingOrder(chosen.length ? chosen : quotables), mostParts(brief));
  for (const facts of inOrderFor(brief.kind, parts)) {
    const isFree = (name: string) => !sections.some(({ heading }) => heading.toLowerCase() === name.toLowerCase());
    const isQuestion = brief.kind === "faq" && facts[0]?.passage.document.language === "en";
    const names = namesFor(facts, survey).map((name) => (isQuestion ? asQuestion(name.slice(0, 240)) : name));
    sections.push({ heading: names.find(isFree) ?? brief.topic, facts });
  }

  return sections.map(({ heading, facts }) => ({
    heading,
    scope: [...new Set(facts.map(({ passage }) => headingOf(passage)))].join("; ").slice(0, BRIEF_LIMITS.note),
    subheadings: [],
    factIds: facts.map(({ evidence }) => evidence.fact.id),
  }));
}
