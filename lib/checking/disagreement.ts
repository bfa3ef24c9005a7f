import { claimOf } from "#lib/domain/checking/claim";
import { likeness, type ReadFact } from "#lib/domain/checking/conflicts";
import type { SourceNames } from "#lib/domain/checking/source-names";
import { clauseAround, type Difference, differenceOf, readSentence } from "#lib/domain/disagreements/difference";
import { isSameCase } from "#lib/domain/disagreements/same-case";
import { type Evidence, scopeOf, unitsOf } from "#lib/domain/run/research";
import { CONDITION } from "#lib/domain/text/cues";
import type { Range } from "#lib/domain/text/sentences";
import type { DownloadOptions } from "#lib/models/local/download";
import { type Models, modelChooser, SURE } from "./models";
import { premiseOf } from "./premise";

/** `strength`, from 0 to 1, is higher the more it matters and the surer it is. `atIssue` is into each quote. */
export type Disagreement = Difference & { strength: number };

type Options = DownloadOptions & { names?: SourceNames };

const GRAVITY: Record<Difference["kind"], number> = { figure: 1, negation: 0.85, address: 0.7, wording: 0.6 };
/** Below all the rest: what may be about two different things. */
const DOUBTFUL = 0.45;
const LEAST_CLAUSE_TERMS = 3;

/** How surely `source` would bear `said` out, if only `said` had the source's words at issue in place of its own. */
async function agreementOtherwise(
  [said, own]: [ReadFact, Range],
  [source, theirs]: [ReadFact, Range],
  models: Models,
): Promise<number> {
  const { quote } = said.fact;
  const instead = source.fact.quote.slice(theirs.start, theirs.end);
  const mended = ({ start, end }: Range) => quote.slice(start, own.start) + instead + quote.slice(own.end, end);
  const text = mended({ start: 0, end: quote.length });
  const premise = premiseOf(claimOf({ text, setting: scopeOf(said).join("\n"), leadIn: "" }, [source]));
  const whole = await models.entails(premise, text);
  // A long sentence says more than the other. A condition, though, means nothing by itself.
  const clause = clauseAround(quote, own);
  const standsAlone =
    clause.terms.size >= LEAST_CLAUSE_TERMS &&
    !CONDITION.test(quote.slice(clause.start, clause.end)) &&
    clause.end >= own.end;
  return whole >= SURE || !standsAlone ? whole : Math.max(whole, await models.entails(premise, mended(clause)));
}

/** Two copies of a page with a name in each other's place. To a model, both could be true. */
function isRenaming(one: ReadFact, other: ReadFact, [ours, theirs]: Difference["atIssue"]): boolean {
  const isName = ({ fact }: ReadFact, { start }: Range) => start > 0 && /^[\p{Lu}\d]/u.test(fact.quote.slice(start));
  const { title, language } = one.passage.document;
  return title === other.passage.document.title && language !== "de" && isName(one, ours) && isName(other, theirs);
}

/** From 0 to 1, or null if the models see no disagreement. */
async function certaintyOf(
  one: ReadFact,
  other: ReadFact,
  { kind, atIssue }: Difference,
  models: Models,
): Promise<number | null> {
  // The rules have matched the row and the column, and a model reads tables badly.
  if (kind === "figure" && [one, other].every((row) => unitsOf(row)[0]?.cells)) return SURE;
  if (kind === "figure" || kind === "address" || (kind === "wording" && isRenaming(one, other, atIssue))) {
    // To a model any two figures contradict each other, so it is asked whether all else is the same.
    const forth = await agreementOtherwise([one, atIssue[0]], [other, atIssue[1]], models);
    const back = await agreementOtherwise([other, atIssue[1]], [one, atIssue[0]], models);
    return Math.max(forth, back) >= SURE ? (forth + back) / 2 : null;
  }
  const [ours, theirs] = [one.fact.quote, other.fact.quote];
  // The quick model sets aside what is only said in other words.
  if ((await models.entails(ours, theirs)) >= 0.5) return null;
  const forth = await models.contradicts(ours, theirs);
  const least = forth < SURE ? forth : Math.min(forth, await models.contradicts(theirs, ours));
  return least >= SURE ? least : null;
}

/**
 * Whether two quotes cannot both be right. Rules go first, so it is cheap to ask of any two. Throws an `unavailable`
 * problem if it needs a model that cannot be had.
 */
export async function disagreementOf(
  first: Evidence,
  second: Evidence,
  { names, ...options }: Options = {},
): Promise<Disagreement | null> {
  const [one, other] = [readSentence(first), readSentence(second)];
  const difference = differenceOf(one, other);
  const sameCase = difference && isSameCase(one, other, difference, names?.common);
  if (!difference || !sameCase) return null;
  const models = modelChooser(options)([one.fact.quote, other.fact.quote]);
  const certainty = await certaintyOf(one, other, difference, models);
  if (certainty === null) return null;
  const gravity = sameCase === "surely" ? GRAVITY[difference.kind] : DOUBTFUL;
  const strength = gravity * (0.5 + 0.25 * certainty + 0.25 * likeness(one.terms, other.terms));
  return { ...difference, strength: Math.round(strength * 1000) / 1000 };
}
