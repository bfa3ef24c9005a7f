import { endsInColon, opensExample } from "#lib/domain/article/connectives";
import type { Passage, Unit } from "#lib/domain/library/document";
import type { Brief, PageKind } from "#lib/domain/run/brief";
import { CONDITION, EXCEPTION, NEGATION } from "#lib/domain/text/cues";
import { type Span, sliceRich } from "#lib/domain/text/rich-text";
import { stems } from "#lib/domain/text/words";
import { isLabel, type Line, linesOf, sectionKey } from "./lines";
import type { Measure, Tools } from "./reading";

/** A line with its likeness to the subject, from 0 to 1, and how much an article would gain from it. */
export type Candidate = Line & { closeness: number; worth: number };

export const worthOf = (some: Candidate[]): number => some.reduce((sum, { worth }) => sum + worth, 0);

/** The relevance of a passage that only a person's question has led to. */
const UNSURVEYED = 0.01;

/** Rhetoric is known by its likeness to these, which the encoder sees in any language. */
const SENTIMENTS = [
  "That is an annoying, bad and frustrating experience.",
  "You feel cheated, sad and angry.",
  "We are proud of our work and care deeply about people.",
];
const SENTIMENTAL = 0.28;

const QUANTITY = /(?<![\p{sc=Latin}\d.-])\d/u;
const POINTER =
  /^(?:the following (?:list|table|examples?|sections?|steps)\b|(?:for|to) [^,]+, see\b|(?:please )?(?:see|read|refer to|learn)\b|(?:in )?this (?:page|guide|article|document|section)\b|last (?:updated|modified|reviewed)|weitere informationen|siehe |lesen sie)|\b(?:for (?:more|further) (?:information|details)|see also)\b|请参[见阅考]|^(?:本文|本页)/iu;
const CLICK = /\b(?:click|select|tap|klicken|wählen)\b|[点单]击|クリック/iu;
const HOW_TO = /^(?:how (?:to|(?:do|can) (?:i|we|you))|wie (?:kann|können) (?:ich|man|wir))\b|^(?:如何|怎么|怎样)/iu;

/** What a kind of page wants more or less of. */
const TASTE: Record<PageKind, { step: number; quantity: number; opening: number }> = {
  help: { step: 1, quantity: 1.4, opening: 1.6 },
  "how-to": { step: 2.5, quantity: 1.2, opening: 1.6 },
  faq: { step: 0.6, quantity: 1.4, opening: 2 },
  encyclopedia: { step: 0.4, quantity: 1.2, opening: 2.2 },
  briefing: { step: 0, quantity: 2.2, opening: 1.8 },
};

/** A help page on how to do something is a how-to. */
const kindOf = ({ kind, topic }: Brief): PageKind => (kind === "help" && HOW_TO.test(topic) ? "how-to" : kind);

/** The share of a unit's text that is a link, bold or in italics. */
function shareOf(kind: Span["kind"], passage: Passage, { start, end }: Unit): number {
  const spans = sliceRich(passage, start, end).spans.filter((span) => span.kind === kind);
  return Math.min(1, spans.reduce((sum, span) => sum + span.end - span.start, 0) / (end - start));
}

function saysNothing(line: Line, next: Line | undefined): boolean {
  const { passage, unit, text } = line;
  // A lead-in is quoted for the sake of what follows it, unless it states a rule of its own.
  const isLeadIn = endsInColon(text) || next?.unit.leadIn === text;
  if (!/\p{L}/u.test(text) || (isLeadIn && !isRule(text)) || isLabel(line, next)) return true;
  if (POINTER.test(text) || (unit.kind === "prose" && /[?？]$/.test(text))) return true;
  // The blurb under a link is a menu, and a line in italics is a caption or a date stamp.
  const item = passage.units.findLast(({ kind, start }) => kind === "item" && start <= unit.start);
  const inMenu = item && (unit.depth > 0 || unit.kind === "item") && shareOf("link", passage, item) > 0.95;
  const isRunIn = shareOf("strong", passage, unit) > 0.9 && next?.unit.block === unit.block;
  return inMenu || isRunIn || shareOf("emphasis", passage, unit) > 0.95;
}

export const isRule = (text: string) => [CONDITION, NEGATION, EXCEPTION].some((cue) => cue.test(text));

/** A short item means little by itself. */
const withLeadIn = ({ unit, text, words }: Line): string =>
  unit.leadIn && words < 8 ? `${unit.leadIn} ${text}` : text;

/** How much a line tells, whatever the topic. */
function substanceOf(line: Line, kind: PageKind): number {
  const { passage, unit, text, words } = line;
  const taste = TASTE[kind];
  const factors = [
    // A sentence twice as long says more, but not twice as much.
    Math.min(words, 40) ** 0.7,
    // Or a list of names would outweigh any sentence.
    Math.min(1, words / 14) ** 0.4 * Math.min(1, new Set(stems(text)).size / 4),
    1 - shareOf("link", passage, unit),
    QUANTITY.test(text) ? taste.quantity : 1,
    isRule(text) ? 1.2 : 1,
    opensExample(text) ? 0.5 : 1,
    unit.procedure === null ? 1 : taste.step,
    // Where to click matters to someone who is doing the task, and little to anyone else.
    CLICK.test(text) && kind !== "how-to" ? 0.4 : 1,
    // Writers put the point first.
    unit === passage.units[0] ? taste.opening : 1,
    unit.kind === "code" ? 0.3 : 1,
    unit.kind === "row" || unit.depth > 0 ? 0.5 : 1,
  ];
  return factors.reduce((product, factor) => product * factor);
}

/** Every line of the passages, with its worth: its substance, times how closely it and its passage bear on the subject. */
export async function weigh(
  { brief, similarity }: Pick<Tools, "brief" | "similarity">,
  measure: Measure,
  passages: Passage[],
): Promise<Candidate[]> {
  const [ids, sections] = [new Set(passages.map(({ id }) => id)), new Set(passages.map(sectionKey))];
  const lines = linesOf([...passages, ...measure.passages.filter((passage) => sections.has(sectionKey(passage)))]);
  const all = lines.flatMap((line, at) => {
    if (!ids.has(line.passage.id)) return [];
    const relevance = measure.relevance.get(line.passage.id) ?? UNSURVEYED;
    // A neighbouring task's steps are long and can be followed by mistake, so a procedure must fit closely.
    const fit = line.unit.procedure === null ? relevance : relevance ** 2;
    return [
      { ...line, closeness: 0, worth: saysNothing(line, lines[at + 1]) ? 0 : substanceOf(line, kindOf(brief)) * fit },
    ];
  });
  const likely = all.filter(({ worth }) => worth > 0);
  const texts = likely.map(withLeadIn);
  const [toSubject = []] = await similarity([measure.subject], texts);
  const toSentiments = await similarity(SENTIMENTS, texts);
  for (const [index, one] of likely.entries()) {
    one.closeness = toSubject[index] ?? 0;
    one.worth *= Math.exp(measure.sharpness * one.closeness);
    const isSentiment = toSentiments.some((row) => (row[index] ?? 0) >= SENTIMENTAL);
    if (isSentiment && !isRule(one.text) && !QUANTITY.test(one.text)) one.worth = 0;
  }
  return all;
}
