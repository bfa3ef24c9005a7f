import type { Passage, Unit } from "#lib/domain/library/document";
import type { Brief, PageKind } from "#lib/domain/run/brief";
import { CONDITION, EXCEPTION, NEGATION } from "#lib/domain/text/cues";
import { type Span, sliceRich } from "#lib/domain/text/rich-text";
import { wordCount } from "#lib/domain/text/word-count";
import { stems } from "#lib/domain/text/words";
import type { Similarity, Sources } from "#lib/storm/context";
import { introducedBy, unitText } from "./ties";

export type Tools = {
  brief: Brief;
  sources: Sources;
  similarity: Similarity;
  /** A cross-encoder's logits, or null where there is none for the language. */
  rerank(query: string, texts: string[]): Promise<number[] | null>;
};

/** A quotable unit, and how much an article would gain from it. */
export type Candidate = { passage: Passage; unit: Unit; text: string; worth: number };

/** What units are weighed by: a subject, and the passages that a search for it found, best first. */
export type Measure = { subject: string; ranking: Passage[] };

const HALF_WORTH_RANK = 6;

export const contextOf = ({ document, headings }: Passage): string => [document.title, ...headings].join(" › ");

export const worthOf = (some: Candidate[]): number => some.reduce((sum, { worth }) => sum + worth, 0);
export const sizeOf = (some: Candidate[]): number => some.reduce((sum, { text }) => sum + wordCount(text), 0);

/** From 0 to 1. A passage gains from its neighbours' ranks: what stands beside an answer is often its other half. */
function relevanceIn(ranking: Passage[]): (passage: Passage) => number {
  const byRank = new Map(ranking.map(({ id }, rank) => [id, 1 / (1 + rank / HALF_WORTH_RANK)]));
  const own = (passage: Passage) => byRank.get(passage.id) ?? 0;
  const pooled = (key: (passage: Passage) => string) => {
    const sum = (group: Passage[]) => group.reduce((total, passage, at) => total + own(passage) / 2 ** at, 0);
    const sums = new Map([...Map.groupBy(ranking, key)].map(([name, group]) => [name, sum(group)]));
    const most = Math.max(...sums.values(), 1);
    return (passage: Passage) => (sums.get(key(passage)) ?? 0) / most;
  };
  const ofDocument = pooled(({ document }) => document.id);
  const ofSection = pooled(contextOf);
  // A document that opens on the topic is about it. One that touches on it further down says nothing of its other parts.
  const about = new Set(
    ranking.filter(({ ordinal }, rank) => ordinal === 0 || rank === 0).map(({ document }) => document.id),
  );
  return (passage) => {
    const near = ofSection(passage) > 0 || about.has(passage.document.id);
    return near ? (2 * own(passage) + ofSection(passage) + ofDocument(passage)) / 4 : 0;
  };
}

const QUANTITY = /(?<![\p{sc=Latin}\d.-])\d/u;
const POINTER =
  /^(?:the following (?:list|table|examples?|sections?|steps)\b|(?:please )?(?:see|read|refer to|learn)\b|(?:in )?this (?:page|guide|article|document|section)\b|last (?:updated|modified|reviewed)|weitere informationen|siehe |lesen sie)|\b(?:for (?:more|further) (?:information|details)|see also)\b|请参[见阅考]|^(?:本文|本页)/iu;
const CLICK = /\b(?:click|select|tap|klicken|wählen)\b|[点单]击|クリック/iu;
const HOW_TO = /^(?:how (?:to|(?:do|can) (?:i|we|you))|wie (?:kann|können) (?:ich|man|wir))\b|^(?:如何|怎么|怎样)/iu;
const EXAMPLE = /^(?:for (?:example|instance)|examples?\b|e\.g\.|suppose|zum beispiel|beispiel|例如|假设)/iu;

/** What a kind of page wants more or less of. */
const TASTE: Record<PageKind, { step: number; quantity: number; opening: number }> = {
  help: { step: 1, quantity: 1.4, opening: 1 },
  "how-to": { step: 2.5, quantity: 1.2, opening: 1 },
  faq: { step: 0.6, quantity: 1.4, opening: 1.3 },
  encyclopedia: { step: 0.4, quantity: 1.2, opening: 1.5 },
  briefing: { step: 0.1, quantity: 2.2, opening: 1.2 },
};

/** A help page on how to do something is a how-to. */
const kindOf = ({ kind, topic }: Brief): PageKind => (kind === "help" && HOW_TO.test(topic) ? "how-to" : kind);

/** The share of a unit's text that is a link, bold or in italics. */
function shareOf(kind: Span["kind"], passage: Passage, { start, end }: Unit): number {
  const spans = sliceRich(passage, start, end).spans.filter((span) => span.kind === kind);
  return Math.min(1, spans.reduce((sum, span) => sum + span.end - span.start, 0) / (end - start));
}

function saysNothing(passage: Passage, unit: Unit, text: string): boolean {
  // A lead-in is quoted for the sake of its list.
  if (!/\p{L}/u.test(text) || /[:：]$/.test(text) || introducedBy(passage, unit).length) return true;
  if (POINTER.test(text) || (unit.kind === "prose" && /[?？]$/.test(text))) return true;
  // The blurb under a link is a menu, and a line in italics is a caption or a date stamp.
  const item = passage.units.findLast(({ kind, start }) => kind === "item" && start <= unit.start);
  const inMenu = item && (unit.depth > 0 || unit.kind === "item") && shareOf("link", passage, item) > 0.95;
  // A bold phrase that opens a paragraph is a heading, quoted for the sake of what follows it.
  const isRunIn =
    shareOf("strong", passage, unit) > 0.9 && passage.units[passage.units.indexOf(unit) + 1]?.block === unit.block;
  return inMenu || isRunIn || shareOf("emphasis", passage, unit) > 0.95;
}

/** A short item means little by itself. */
const withLeadIn = ({ leadIn }: Unit, text: string): string =>
  leadIn && wordCount(text) < 8 ? `${leadIn} ${text}` : text;

/** How much a unit tells, whatever the topic: rules and figures do; pointers, examples and pleasantries hardly. */
function substanceOf(passage: Passage, unit: Unit, kind: PageKind): number {
  const text = unitText(passage, unit);
  if (saysNothing(passage, unit, text)) return 0;
  const taste = TASTE[kind];
  const factors = [
    // A sentence twice as long says more, but not twice as much.
    Math.min(wordCount(text), 40) ** 0.6,
    Math.min(1, new Set(stems(withLeadIn(unit, text))).size / 5),
    1 - shareOf("link", passage, unit),
    QUANTITY.test(text) ? taste.quantity : 1,
    [CONDITION, NEGATION, EXCEPTION].some((cue) => cue.test(text)) ? 1.3 : 1,
    EXAMPLE.test(text) ? 0.5 : 1,
    unit.procedure === null ? 1 : taste.step,
    // Where to click matters to someone who is doing the task, and little to anyone else.
    CLICK.test(text) && kind !== "how-to" ? 0.4 : 1,
    unit === passage.units[0] ? taste.opening : 1,
    unit.kind === "code" ? 0.3 : 1,
  ];
  return factors.reduce((product, factor) => product * factor);
}

/** Every unit of the passages, with its worth: its substance, times how closely it and its passage bear on the subject. */
export async function weigh(
  { brief, similarity }: Pick<Tools, "brief" | "similarity">,
  { subject, ranking }: Measure,
  passages: Passage[],
): Promise<Candidate[]> {
  const relevance = relevanceIn(ranking);
  const all = passages.flatMap((passage) =>
    passage.units.map((unit) => ({
      passage,
      unit,
      text: unitText(passage, unit),
      // A neighbouring task's steps are long and can be followed by mistake, so a procedure must fit closely.
      worth: substanceOf(passage, unit, kindOf(brief)) * relevance(passage) ** (unit.procedure === null ? 1 : 3),
    })),
  );
  // The best passages speak of the topic in the sources' own words, which the topic itself may not use.
  const sample = ranking
    .slice(0, 2)
    .map(({ text }) => text.slice(0, 500))
    .join("\n");
  const likely = all.filter(({ worth }) => worth > 0);
  const texts = likely.map(({ unit, text }) => withLeadIn(unit, text));
  const [[toSubject = []], [toSample = []], [ofPlace = []]] = await Promise.all([
    similarity([subject], texts),
    similarity([sample], texts),
    similarity(
      [subject],
      likely.map(({ passage }) => contextOf(passage)),
    ),
  ]);
  for (const [index, one] of likely.entries()) {
    const closeness = 0.1 + (toSubject[index] ?? 0) + 0.4 * (toSample[index] ?? 0) + 0.6 * (ofPlace[index] ?? 0);
    one.worth *= closeness ** 1.5;
  }
  return all;
}
