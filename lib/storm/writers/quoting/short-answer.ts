import { endsInColon } from "#lib/domain/article/connectives";
import { CUT_SHORT } from "#lib/domain/ask/answer";
import { lengthOf } from "#lib/domain/ask/wording";
import type { Passage } from "#lib/domain/library/document";
import { evidenceAt } from "#lib/domain/run/research";
import type { Step } from "../writer";
import { limits } from "./exceptions";
import { keyOf, type Line, linesOf, piecesOf, sectionKey } from "./lines";
import type { Tools } from "./reading";
import { saysNothing } from "./substance";

/** A line within this many points of the best may as well be the one that was meant. From elsewhere it more often misleads. */
const CLOSE = { inPassage: 4, elsewhere: 2 };
const MOST_RIVALS = 2;
const CLAUSE = /[^,;:，；、]+[,;:，；、]*/g;

/** The clauses around the words that answer, for a sentence that is longer than a whole answer. */
function excerpt(line: Line, at: number, fits: (lines: Line[]) => boolean): Line[] {
  const { passage, unit } = line;
  const clauses = [...line.text.matchAll(unit.kind === "code" ? /.+/g : CLAUSE)].map(({ index, 0: text }) => ({
    start: unit.start + index + text.length - text.trimStart().length,
    end: unit.start + index + text.trimEnd().length,
  }));
  let kept: Line[] = [];
  for (const clause of clauses.sort(
    (a, b) => Math.abs(a.start + a.end - 2 * at) - Math.abs(b.start + b.end - 2 * at),
  )) {
    const { start, end } = kept[0]?.unit ?? clause;
    const range = { start: Math.min(start, clause.start), end: Math.max(end, clause.end) };
    const wider = [{ ...line, unit: { ...unit, ...range }, text: passage.text.slice(range.start, range.end) }];
    if (fits(wider)) kept = wider;
  }
  return kept;
}

/** With all that it needs; failing that, an item without its list. A row is always alone, since it names its columns. */
function waysToQuote(line: Line, piece: Line[] | undefined): Line[][] {
  const { kind, block, procedure } = line.unit;
  if (kind === "row") return [[line]];
  const whole = piece ? [piece] : [];
  const item = piece?.filter(({ unit }) => unit.block === block) ?? [line];
  return kind === "item" && procedure === null ? [...whole, item] : whole;
}

/** The line that answers best with all that it needs, then its exceptions, then its close rivals. None: no line answers. */
export async function shortAnswer(
  { rate }: Pick<Tools, "rate">,
  step: Step,
  question: string,
  passages: Passage[],
  words: number,
): Promise<Line[]> {
  const lines = linesOf(passages);
  const pieces = piecesOf(lines);
  // A lead-in says nothing by itself, but its list may be the answer.
  const telling = lines.filter(
    (line, at) => !saysNothing(line, lines[at + 1]) || (endsInColon(line.text) && pieces.has(line)),
  );
  const [best, ...rest] = (await rate(step, question, passages)).flatMap(({ passage, unit, ...rating }) => {
    const line = telling.find(({ key }) => key === keyOf(passage.id, unit));
    return line ? [{ ...rating, line }] : [];
  });
  if (!best) return [];

  /** Sections in the order in which they were picked, each in its own order. */
  const ordered = (some: Line[]) =>
    [...Map.groupBy(new Set(some), ({ passage }) => sectionKey(passage)).values()].flatMap((section) =>
      section.sort((a, b) => a.passage.ordinal - b.passage.ordinal || a.unit.start - b.unit.start),
    );
  const fits = (some: Line[]) => lengthOf(ordered(some).map(({ passage, unit }) => evidenceAt(passage, unit))) <= words;
  /** The chosen lines with one more, if it fits whole. */
  const joined = (chosen: Line[], line: Line) =>
    waysToQuote(line, pieces.get(line))
      .map((way) => [...chosen, ...way])
      .find(fits);

  let chosen = joined([], best.line);
  if (!chosen) {
    step.warn(CUT_SHORT);
    const onward = lines.slice(lines.indexOf(best.line)).filter((line) => pieces.get(best.line)?.includes(line));
    const parts = onward.map((_, cut) => onward.slice(0, onward.length - cut));
    chosen = [...parts, [best.line]].find(fits) ?? excerpt(best.line, best.at, fits);
  }
  const rivals = rest.filter(
    ({ line, score }) => best.score - score <= (line.passage === best.line.passage ? CLOSE.inPassage : CLOSE.elsewhere),
  );
  for (const { line: rule } of [best, ...rivals.slice(0, MOST_RIVALS)]) {
    for (const line of [rule, ...telling.filter((other) => limits(other, rule))]) {
      const isWanted = (line === rule || chosen.includes(rule)) && !chosen.some(({ text }) => text === line.text);
      if (isWanted) chosen = joined(chosen, line) ?? chosen;
    }
  }
  return ordered(chosen);
}
