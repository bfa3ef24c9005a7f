import { BRIEF_LIMITS, type PageKind } from "#lib/domain/run/brief";
import type { Outline } from "#lib/domain/run/outline";
import { leadWords, OVERRUN } from "#lib/storm/evidence/length";
import type { Step, Writer } from "../writer";
import { isOwnQuestion } from "./answer";
import { isQuoted } from "./ask";
import { choose, inReadingOrder } from "./choose";
import { openingOf } from "./lead";
import { labelsOf } from "./place";
import { type Quotable, quotablesOf } from "./quotables";
import type { Study } from "./study";
import { headingOf, tidyHeading } from "./subjects";
import { sizeOf, worthOf } from "./worth";

/** Below this share of the best sentence's worth, a sentence would only be padding. */
const FLOOR = 0.08;
/** Fewer words than this do not carry a section of their own. */
const SMALL_SECTION = 40;
const RELATED: Record<string, string> = {
  en: "Related details",
  de: "Weitere Hinweise",
  es: "Otros detalles",
  fr: "Autres précisions",
  it: "Altri dettagli",
  ja: "関連事項",
  ko: "관련 사항",
  nl: "Overige details",
  pt: "Outros detalhes",
  zh: "相关信息",
};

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

/** A section for each main document, or for its main headings where it would dwarf the others. Then what is left over. */
function partsOf(facts: Quotable[]): { parts: Quotable[][]; rest: Quotable[] } {
  const documents = [...Map.groupBy(facts, ({ passage }) => passage.document.id).values()].sort(
    (a, b) => worthOf(b) - worthOf(a),
  );
  const most = BRIEF_LIMITS.sections - 1;
  // Places are kept for the first document's headings, as many as its share of the text deserves.
  const reserved = Math.floor((most * sizeOf(documents[0] ?? [])) / (sizeOf(facts) + 1));
  let parts = documents
    .filter((part, rank) => rank === 0 || sizeOf(part) >= SMALL_SECTION)
    .slice(0, most + 1 - Math.max(1, reserved));
  for (;;) {
    const smallest = parts.length < 2 ? 1 : SMALL_SECTION;
    const long = parts.filter((part) => sizeOf(part) > sizeOf(facts) / 4).sort((a, b) => sizeOf(b) - sizeOf(a));
    const whole = long.find((part) => pieceOf(part, smallest));
    const piece = whole && pieceOf(whole, smallest);
    if (!whole || !piece || parts.length >= most) break;
    parts = parts.flatMap((part) => (part === whole ? [whole.filter((one) => !piece.includes(one)), piece] : [part]));
  }
  const place = (part: Quotable[]) => part.reduce((sum, one) => sum + facts.indexOf(one), 0) / part.length;
  return {
    parts: parts.sort((a, b) => place(a) - place(b)),
    rest: facts.filter((one) => !parts.some((part) => part.includes(one))),
  };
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

  const opening = openingOf(brief, quotables);
  const words = (brief.words - leadWords(brief)) * OVERRUN * 0.99;
  const chosen = choose(
    quotables.filter((one) => !opening.includes(one)),
    { words, floor: FLOOR },
  );
  const { parts, rest } = partsOf(inReadingOrder(chosen.length ? chosen : quotables));

  const language = parts[0]?.[0]?.passage.document.language ?? "en";
  const sections: { heading: string; facts: Quotable[] }[] = [];
  for (const facts of inOrderFor(brief.kind, parts)) {
    const [first] = facts;
    if (!first) continue;
    const { title, origin } = first.passage.document;
    const place = labelsOf(first.evidence, survey, [], pathOf(facts));
    const name = (place.length > 2 ? [place[0], place.at(-1)] : place).join(": ") || tidyHeading(title);
    const heading = brief.kind === "faq" && language === "en" ? asQuestion(name.slice(0, 240)) : name;
    const taken = sections.some((other) => other.heading.toLowerCase() === heading.toLowerCase());
    sections.push({ heading: taken ? `${heading.slice(0, 200)} (${origin.slice(-90)})` : heading, facts });
  }
  if (rest.length) sections.push({ facts: rest, heading: RELATED[language] ?? "Related details" });

  return sections.map(({ heading, facts }) => ({
    heading,
    scope: [...new Set(facts.map(({ passage }) => headingOf(passage)))].join("; ").slice(0, BRIEF_LIMITS.note),
    subheadings: [],
    factIds: facts.map(({ evidence }) => evidence.fact.id),
  }));
}
