import { endsInColon, opensExample } from "#lib/domain/article/connectives";
import type { Passage, Unit } from "#lib/domain/library/document";
import type { Brief, PageKind } from "#lib/domain/run/brief";
import { CONDITION, EXCEPTION, NEGATION } from "#lib/domain/text/cues";
import { type Span, sliceRich } from "#lib/domain/text/rich-text";
import { stems } from "#lib/domain/text/words";
import { isLabel, type Line } from "./lines";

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
export const kindOf = ({ kind, topic }: Brief): PageKind => (kind === "help" && HOW_TO.test(topic) ? "how-to" : kind);

/** The share of a unit's text that is a link, bold or in italics. */
function shareOf(kind: Span["kind"], passage: Passage, { start, end }: Unit): number {
  const spans = sliceRich(passage, start, end).spans.filter((span) => span.kind === kind);
  return Math.min(1, spans.reduce((sum, span) => sum + span.end - span.start, 0) / (end - start));
}

export function saysNothing(line: Line, next: Line | undefined): boolean {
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

/** Whether a sentence begins with what its page or section is named after, as a definition does. */
function defines({ passage: { document, headings }, text }: Line): boolean {
  const [first = ""] = stems(text, document.language);
  return stems([document.title, ...headings].join(" "), document.language).includes(first);
}

/** Whether a line holds a rule, a figure or a definition. Rhetoric holds none of them. */
export const isFirm = (line: Line): boolean => isRule(line.text) || QUANTITY.test(line.text) || defines(line);

/** A short item means little by itself. */
export const withLeadIn = ({ unit, text, words }: Line): string =>
  unit.leadIn && words < 8 ? `${unit.leadIn} ${text}` : text;

/** How much a line tells, whatever the topic. */
export function substanceOf(line: Line, kind: PageKind): number {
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
