import type { Passage, Unit } from "#lib/domain/library/document";
import { wordCount } from "#lib/domain/text/word-count";

/** A list of up to this many words is quoted whole, since a part of "the following" misleads. */
const SHORT_LIST = 90;

const POINTS_BACK = new RegExp(
  [
    "^(?:this|that|these|those|it|its|they|their|such|then|so|thus|hence|therefore|also|instead|otherwise|however|but|and|or|here|both|neither|either)\\b",
    "^(?:for (?:example|instance|this reason)|in (?:this|that|these|such|either|both|other|practice|addition|contrast)|as a result|after that|at that|until then|by then|to do that|another|the (?:first|second|third) is|if (?:so|not|it|they|this|that)|to do (?:so|this)|doing so|the (?:same|former|latter|reason))\\b",
    "^[(（]",
    "^(?:dies\\w*|ebenso|zusätzlich|wenn nicht|(?:der|die|das) (?:erste|zweite|dritte) ist|dabei|dadurch|dafür|daher|damit|danach|dann|dazu|deshalb|andernfalls|jedoch|aber|außerdem|beispielsweise|zum beispiel|in diese[mr]|der grund|das (?:bedeutet|heißt))(?!\\p{L})",
    "^(?:cela|ceci|ces|cette|celui|sinon|cependant|toutefois|esto|est[ae]s?|eso|sin embargo|de lo contrario)(?!\\p{L})",
    "^(?:这|此|该|它|其|因此|所以|然后|否则|但|不过|然而|例如|同时|另外|在这|これ|それ|この|その|ただし|しかし|また)",
  ].join("|"),
  "iu",
);
const POINTS_BACK_EARLY =
  /^(?:\S+ ){1,4}(?:this|these|those|such|dies\w*)\b(?! (?:page|guide|article|document|policy|section))/i;
const EXCEPTION =
  /^(?:however|but|except|unless|otherwise|jedoch|aber|andernfalls|cependant|sin embargo)\b|^(?:但|不过|然而|否则|ただし|しかし)/i;

export const unitText = (passage: Passage, unit: Unit): string => passage.text.slice(unit.start, unit.end);

/** Whether a sentence leans on the one before it. */
export function pointsBack(text: string): boolean {
  return POINTS_BACK.test(text) || POINTS_BACK_EARLY.test(text);
}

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
    after?.block === unit.block && EXCEPTION.test(unitText(passage, after)) ? after : undefined,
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
