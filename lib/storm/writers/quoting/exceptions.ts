import { opensException } from "#lib/domain/article/connectives";
import { type Figure, figuresIn, sameFigure, sameKind } from "#lib/domain/checking/figures";
import { EXCEPTION } from "#lib/domain/text/cues";
import { stems } from "#lib/domain/text/words";
import type { Line } from "./lines";

/** Two sentences that share this much of the longer one's words speak of the same thing. */
const SAME_SUBJECT = 0.5;

const figuresOf = ({ text }: Line) =>
  figuresIn(text).filter(({ certainty, measure }) => certainty === "sure" && measure);
const isAmong = (figure: Figure, others: Figure[]) => others.some((other) => sameFigure(figure, other));

function haveOneSubject(one: Line, other: Line): boolean {
  const [ours, theirs] = [one, other].map(({ text }) => new Set(stems(text.replace(/\d+/g, " ")))) as [
    Set<string>,
    Set<string>,
  ];
  return ours.intersection(theirs).size >= SAME_SUBJECT * Math.max(4, ours.size, theirs.size);
}

/**
 * Whether a sentence elsewhere in a rule's document limits it: one that makes an exception to the rule's figure or
 * subject, or that sets another figure beside the rule's, as in "90 days instead of 30".
 */
export function limits(other: Line, rule: Line): boolean {
  if (other === rule || other.unit.kind !== "prose" || other.passage.document.id !== rule.passage.document.id)
    return false;
  const figures = figuresOf(rule);
  const offered = figures.length ? figuresIn(other.text) : [];
  const repeatsFigure = figures.some((figure) => isAmong(figure, offered));
  if (EXCEPTION.test(other.text) || opensException(other.text)) return repeatsFigure || haveOneSubject(rule, other);
  return repeatsFigure && rivalFigures(rule, other) !== null;
}

/** A figure of each line that could stand in the other's place, and differs from it. */
function rivalFigures(one: Line, other: Line): [Figure, Figure] | null {
  const ours = figuresOf(one);
  for (const rival of figuresOf(other)) {
    const own = !isAmong(rival, ours) && ours.find((figure) => sameKind(figure, rival));
    if (own) return [own, rival];
  }
  return null;
}

/** Pairs of sentences from different passages that say much the same with another figure. */
export function disagreements<One extends Line>(lines: One[]): { line: One; figure: string }[][] {
  const stated = lines.filter((line) => line.unit.kind === "prose" && figuresOf(line).length === 1);
  return stated.flatMap((one, at) =>
    stated.slice(at + 1).flatMap((other) => {
      const rivals = one.passage.id !== other.passage.id && haveOneSubject(one, other) && rivalFigures(one, other);
      if (!rivals || isAmong(rivals[0], figuresIn(other.text))) return [];
      return [
        [
          { line: one, figure: rivals[0].text },
          { line: other, figure: rivals[1].text },
        ],
      ];
    }),
  );
}
