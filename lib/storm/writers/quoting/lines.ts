import { endsInColon, opensExample, opensException, pointsBack } from "#lib/domain/article/connectives";
import { figuresIn } from "#lib/domain/checking/figures";
import type { Passage, Unit } from "#lib/domain/library/document";
import { labelOf } from "#lib/domain/library/labels";
import { EXCEPTION } from "#lib/domain/text/cues";
import { sliceRich } from "#lib/domain/text/rich-text";
import { wordCount } from "#lib/domain/text/word-count";

/** A sentence, a table row or a code block of a source. */
export type Line = {
  /** The same however often its passage is loaded. */
  key: string;
  passage: Passage;
  unit: Unit;
  text: string;
  words: number;
  /** The keys of the lines without which it says something else. */
  needs: string[];
};

/** In words, counting each item's first sentence. Up to this, a list or table is quoted whole. */
const SHORT_LIST = 120;
/** In words. Items that are shorter than this are the end of their lead-in's sentence, and no statements of their own. */
const FRAGMENT = 6;
/** Needed by a line whose lead-in or list was not read. No line has this key, so it is never quoted. */
const UNREAD = "unread";
const WORKED_EXAMPLE = /\b(?:example|beispiel|exemple|ejemplo)\b|示例|例$/i;
/** Within a sentence. "The following day" and "5 GB 以下" point at nothing on the page. */
const POINTS_BELOW =
  /\b(?:the following(?! (?:\w+ )?(?:day|week|month|year|cycle|period)s?\b)|as follows|(?:listed|shown|described|lists?|tables?|examples?|steps) below|folgende[mnrs]?(?! (?:Tag|Woche|Monat|Jahr)))\b|(?:^|[、，はに在])(?:以下|下面)|如下|下表|下記/iu;
const POINTS_ABOVE =
  /\b(?:the above|(?:listed|shown|described|case|lists?|tables?|examples?|steps) above|oben (?:beschrieben|genannt)\w*|obige\w*)\b|上述|上記/iu;
const NAMES_LIST = /\b(?:this|dieser?) (?:list|table|Liste|Tabelle)\b/i;
const FINISHED = /[.!?:。！？：]\W*$/;

export const keyOf = (passageId: string, { start }: { start: number }): string => `${passageId}/${start}`;
export const sectionKey = ({ document, headings }: Passage): string => [document.id, ...headings].join("\n");
export const sizeOf = (some: Line[]): number => some.reduce((sum, { words }) => sum + words, 0);

/** A label on a line of its own is shown as a label, and not quoted. */
export const isLabel = ({ passage, unit }: Line, next: Line | undefined): boolean =>
  Boolean(next?.unit.kind === "prose" && next.unit.block !== unit.block) &&
  Boolean(next?.unit.labels?.includes(labelOf(sliceRich(passage, unit.start, unit.end))?.text ?? ""));

/** Undefined where it was not read. */
type Needed = Line | undefined;

/** The lines of one paragraph, item, row or code block. */
type Paragraph = Pick<Unit, "kind" | "depth" | "leadIn"> & { lines: Line[]; first: Line; last: Line };

/** The items or rows beside this one, itself included. */
function listOf(paragraphs: Paragraph[], index: number): Paragraph[] {
  const own = paragraphs[index];
  if (!own || own.kind === "prose" || own.kind === "code") return [];
  const ends = ({ kind, depth }: Paragraph) => depth < own.depth || (depth === own.depth && kind !== own.kind);
  const end = paragraphs.findIndex((other, at) => at > index && ends(other));
  return paragraphs
    .slice(paragraphs.slice(0, index).findLastIndex(ends) + 1, end < 0 ? undefined : end)
    .filter(({ depth }) => depth === own.depth);
}

/** Only a long list of statements that each stand alone may be quoted in part, and only if nothing counts them. */
function isIndivisible(list: Paragraph[]): boolean {
  const size = sizeOf(list.map(({ first }) => first));
  const [{ kind, leadIn = null } = {}] = list;
  const counted = figuresIn(leadIn ?? "").some(({ values }) => values.includes(list.length));
  return size <= SHORT_LIST || counted || (kind !== "row" && size < FRAGMENT * list.length);
}

/** What a paragraph stands under or beside: its parent item, its lead-in, and the rest of its list. */
function frameOf(paragraphs: Paragraph[], index: number, { depth, leadIn }: Paragraph): Needed[] {
  const earlier = paragraphs.slice(0, index);
  const introducer = earlier.findLast(({ last }) => last.text === leadIn)?.last;
  const list = listOf(paragraphs, index);
  const frame: Needed[] = isIndivisible(list) ? list.map(({ first }) => first) : [];
  if (depth > 0) frame.push(earlier.findLast((other) => other.depth < depth)?.first);
  if (leadIn && !(introducer && isLabel(introducer, paragraphs[index]?.first))) frame.push(introducer);
  return frame;
}

/** What a sentence points at on its page: the list, table or code that comes next, or the paragraph before. */
function pointedAt({ text }: Line, paragraphs: Paragraph[], index: number): Needed[] {
  const [before, own, next] = [paragraphs[index - 1], paragraphs[index], paragraphs[index + 1]];
  const shown = (other?: Paragraph) => (other?.kind === "prose" ? undefined : other?.first);
  if (POINTS_ABOVE.test(text)) return before?.lines ?? [undefined];
  if (NAMES_LIST.test(text) && own?.kind === "prose") return [shown(next) ?? shown(before)];
  // After a colon, the sentence itself or the next paragraph has what was announced.
  const at = text.search(POINTS_BELOW);
  return at < 0 || /[:：]/.test(text.slice(at)) ? [] : [shown(next)];
}

function tie(lines: Line[]): void {
  const paragraphs = [...Map.groupBy(lines, ({ unit }) => unit.block).values()].flatMap((own): Paragraph[] => {
    const [first, last] = [own[0], own.at(-1)];
    return first && last ? [{ ...first.unit, lines: own, first, last }] : [];
  });
  const need = (line: Line, ...others: Needed[]) => line.needs.push(...others.map((other) => other?.key ?? UNREAD));
  /** In a ring, so that each needs all. */
  const join = (whole: Line[]) => {
    for (const [at, line] of whole.entries()) need(line, whole.at(at - 1) ?? line);
  };

  if (WORKED_EXAMPLE.test(lines[0]?.passage.headings.at(-1) ?? "")) join(lines);
  const steps = lines.filter(({ unit }) => unit.procedure !== null);
  for (const procedure of Map.groupBy(steps, ({ unit }) => unit.procedure).values()) join(procedure);

  for (const [index, paragraph] of paragraphs.entries()) {
    const { kind, first, last } = paragraph;
    const [before, next, afterNext] = [paragraphs[index - 1], paragraphs[index + 1], paragraphs[index + 2]];
    const frame = frameOf(paragraphs, index, paragraph);
    for (const line of paragraph.lines) need(line, ...frame, ...(kind === "prose" ? [] : [first]));
    if (kind === "row" || kind === "code") continue;

    // A bold phrase that opens an item is nothing without the sentence that it heads.
    const [, second] = paragraph.lines;
    if (
      second &&
      labelOf(sliceRich(first.passage, first.unit.start, first.unit.end))?.mark === "strong" &&
      first.words < FRAGMENT
    )
      need(first, second);
    for (const [at, line] of paragraph.lines.entries()) {
      need(line, ...pointedAt(line, paragraphs, index));
      const previous = paragraph.lines[at - 1] ?? (kind === "prose" ? before?.last : undefined);
      if (!previous || isLabel(previous, line)) continue;
      // "Here are the rules:" points ahead.
      if (pointsBack(line.text) && !/^here\b.*:$/i.test(line.text)) need(line, previous);
      if (opensException(line.text) || (at > 0 && EXCEPTION.test(line.text))) need(previous, line);
    }
    const introduces = endsInColon(last.text) || next?.leadIn === last.text;
    const example = paragraph.lines.findIndex(({ text }) => opensExample(text));
    const outcome = introduces ? listOf(paragraphs, index + 1).flatMap((item) => item.lines) : [];
    if (example >= 0) join([...paragraph.lines.slice(example), ...outcome]);
    if (introduces) need(last, next?.first);
    // A sentence may run on through a code block.
    if (kind === "prose" && next?.kind === "code" && !FINISHED.test(last.text))
      join([last, ...next.lines, ...(afterNext?.kind === "prose" ? [afterNext.first] : [])]);
  }
}

/** The passages' lines in reading order, each with those that it needs. Ties reach across neighbours in a section. */
export function linesOf(passages: Passage[]): Line[] {
  const distinct = [...new Map(passages.map((passage) => [passage.id, passage])).values()];
  return [...Map.groupBy(distinct, sectionKey).values()].flatMap((section) => {
    const sorted = section.toSorted((a, b) => a.ordinal - b.ordinal);
    const stretches = Map.groupBy(sorted, ({ ordinal }, at) => ordinal - at);
    return [...stretches.values()].flatMap((stretch) => {
      const lines = stretch.flatMap((passage) =>
        passage.units.map((unit): Line => {
          const text = passage.text.slice(unit.start, unit.end);
          return { key: keyOf(passage.id, unit), passage, unit, text, words: wordCount(text), needs: [] };
        }),
      );
      tie(lines);
      return lines;
    });
  });
}

/** For each line, all that must be quoted along with it. A line that needs what is not among these has no entry. */
export function piecesOf<One extends Line>(lines: One[]): Map<One, One[]> {
  const byKey = new Map(lines.map((line) => [line.key, line]));
  const pieces = new Map<One, One[]>();
  for (const line of lines) {
    const keys = new Set([line.key]);
    for (const key of keys) for (const needed of byKey.get(key)?.needs ?? []) keys.add(needed);
    const piece = [...keys].flatMap((key) => byKey.get(key) ?? []);
    if (piece.length === keys.size) pieces.set(line, piece);
  }
  return pieces;
}
