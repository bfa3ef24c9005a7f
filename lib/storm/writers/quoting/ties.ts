import type { Passage, Unit } from "#lib/domain/library/document";
import { EXCEPTION } from "#lib/domain/text/cues";
import { wordCount } from "#lib/domain/text/word-count";

/** A list of up to this many words is quoted whole, since a part of "the following" misleads. */
const SHORT_LIST = 90;

/** Opens a sentence that takes back part of the one before it. */
const CONTRAST =
  /^(?:however|but|otherwise|jedoch|aber|andernfalls|cependant|toutefois|sinon|sin embargo|de lo contrario)\b|^(?:但|不过|然而|否则|ただし|しかし)/i;
/** Pronouns and connectives. */
const POINTS_BACK = new RegExp(
  [
    "^(?:this|that|these|those|it|its|they|their|such|then|so|thus|hence|therefore|also|instead|and|or|here|both|neither|either|another)\\b",
    "^(?:for (?:example|instance)|in (?:that|either|both|other|addition|contrast)|as a result|(?:after|at|if|to do|doing|until|by) (?:so|not|it|they|that|then)|the (?:same|former|latter))\\b",
    "^(?:\\S+ ){1,4}(?:this|these|those|such|dies\\w*)\\b(?! (?:page|guide|article|document|section))",
    "^[(（]",
    "^(?:dies\\w*|ebenso|zusätzlich|da(?:bei|durch|für|her|mit|nach|nn|zu)|deshalb|außerdem|beispielsweise|zum beispiel|das (?:bedeutet|heißt))(?!\\p{L})",
    "^(?:cela|ceci|ces|cette|celui|esto|est[ae]s?|eso)(?!\\p{L})",
    "^(?:这|此|该|它|其|因此|所以|然后|例如|同时|另外|在这|これ|それ|この|その|また)",
  ].join("|"),
  "iu",
);

export const unitText = (passage: Passage, unit: Unit): string => passage.text.slice(unit.start, unit.end);

/** Whether a sentence leans on the one before it. */
export function pointsBack(text: string): boolean {
  return POINTS_BACK.test(text) || CONTRAST.test(text);
}

const qualifies = (text: string) => CONTRAST.test(text) || EXCEPTION.test(text);

function leadInOf(passage: Passage, unit: Unit): Unit | undefined {
  return passage.units.findLast((earlier) => earlier.end <= unit.start && unitText(passage, earlier) === unit.leadIn);
}

/** The items, rows or code that a sentence introduces. */
export function introducedBy(passage: Passage, unit: Unit): Unit[] {
  const text = unitText(passage, unit);
  return passage.units.filter(
    (later) => later.start >= unit.end && later.leadIn === text && leadInOf(passage, later) === unit,
  );
}

function needsOf(passage: Passage, unit: Unit): Unit[] {
  const { units } = passage;
  if (unit.procedure !== null) return units.filter(({ procedure }) => procedure === unit.procedure);
  const index = units.indexOf(unit);
  const [before, after] = [units[index - 1], units[index + 1]];
  const list = introducedBy(passage, unit);
  const listWords = list.reduce((sum, item) => sum + wordCount(unitText(passage, item)), 0);
  const leans =
    pointsBack(unitText(passage, unit)) &&
    (before?.block === unit.block || (unit.kind === "prose" && before?.kind === "prose"));
  return [
    leadInOf(passage, unit),
    unit.kind === "item" || unit.kind === "step" ? units.find(({ block }) => block === unit.block) : undefined,
    leans ? before : undefined,
    after?.block === unit.block && qualifies(unitText(passage, after)) ? after : undefined,
    ...(listWords <= SHORT_LIST ? list : []),
  ].filter((needed) => needed !== undefined);
}

/**
 * A unit with all that must be quoted along with it, in the passage's order: its whole procedure, its list's lead-in,
 * what its "this" points to, and the exception that follows it.
 */
export function tiedTo(passage: Passage, unit: Unit): Unit[] {
  const tied = new Set([unit]);
  for (const member of tied) for (const needed of needsOf(passage, member)) tied.add(needed);
  return passage.units.filter((member) => tied.has(member));
}
