import { endsInColon, opensExample, pointsBack } from "#lib/domain/article/connectives";
import { clausesOf, coverage, termsOf } from "#lib/domain/checking/clauses";
import type { ReadFact } from "#lib/domain/checking/conflicts";
import { figuresIn } from "#lib/domain/checking/figures";
import { restrictionsOf } from "#lib/domain/checking/scope";
import { scopeOf, unitsOf } from "#lib/domain/run/research";
import { CONDITION, EXCEPTION } from "#lib/domain/text/cues";
import type { Range } from "#lib/domain/text/sentences";
import { stems, words } from "#lib/domain/text/words";
import { type Difference, isPartOfName } from "./difference";

/** These say what sort of page it is, and not what it is about. */
const GENRES = new Set(
  stems("policy guide handbook manual overview reference faq questions terms notes introduction help page about"),
);
const EXAMPLES = /\bexamples?\b|\bbeispiel|例/i;
/** Every page has a date and a version of its own. */
const OF_ITS_PAGE =
  /^(?:last |zuletzt )?(?:updated|modified|revised|reviewed|edited|published|effective|version|date|stand|aktualisiert|copyright|©)|\bthis (?:page|document|article|guide|policy) (?:was|is effective|takes effect)|^(?:最[后近終]|更新)/i;
const POINTS_AWAY =
  /^(?:(?:for|to learn) [^,]+, (?:please )?)?(?:see|learn|read|refer to)\b|^(?:siehe|weitere informationen)\b|^(?:参阅|参见|了解)/i;
const SETS_A_CASE = new RegExp(
  `^(?:after|before|during|for|in|on|with|without|from|since|as an?|nach|bei|für)\\b|^(?:${CONDITION.source})`,
  "iu",
);
const NAME = /(?<=[\p{L}\d,:] )\p{Lu}[\p{L}\d]+|(?<![\p{L}\d])\p{L}+\p{Lu}[\p{L}\d]*/gu;

/** An example, a question, a cross-reference or a page's own date lays down nothing that another page could deny. */
export function laysDown(sentence: ReadFact): boolean {
  const { fact, passage, terms } = sentence;
  const [unit] = unitsOf(sentence);
  const paragraph = passage.units.filter(({ block, start }) => block === unit?.block && start <= fact.start);
  return (
    terms.size >= 2 &&
    unit?.kind !== "code" &&
    !/[?？]$| = /.test(fact.quote) &&
    !POINTS_AWAY.test(fact.quote) &&
    !OF_ITS_PAGE.test(fact.quote) &&
    !paragraph.some(({ start, end }) => opensExample(passage.text.slice(start, end))) &&
    !scopeOf(sentence).some((line, depth) => depth > 0 && EXAMPLES.test(line))
  );
}

/** With "Plan 2" as one term, so that it differs from "Plan 3". */
function subjectTerms(text: string): Set<string> {
  const numbered = figuresIn(text).filter((figure) => isPartOfName(text, figure));
  return termsOf(text).union(new Set(numbered.map((figure) => `#${figure.text}`)));
}

type Side = { sentence: ReadFact; rest: string; lines: Set<string>[]; seen: Set<string> };

function sideOf(sentence: ReadFact, { start, end }: Range, kind: Difference["kind"], common: Set<string>): Side {
  const { quote } = sentence.fact;
  const rest = kind === "negation" ? quote : `${quote.slice(0, start)} ${quote.slice(end)}`;
  const lines = scopeOf(sentence).map((line) => subjectTerms(line).difference(GENRES).difference(common));
  const seen = [...lines, common].reduce((all, terms) => all.union(terms), subjectTerms(rest));
  return { sentence, rest, lines: lines.filter(({ size }) => size > 0), seen };
}

/** It names a plan, a product, a group of people or a circumstance of which the other has no word. */
function isNarrower({ sentence, rest }: Side, other: Side): boolean {
  const named = sentence.passage.document.language === "de" ? [] : (rest.match(NAME) ?? []);
  const numbered = [...subjectTerms(rest)].filter((term) => term.startsWith("#"));
  const limits = restrictionsOf(sentence).filter(({ binding }) => binding);
  const cases = clausesOf(rest).filter(({ text, terms }) => SETS_A_CASE.test(text) && terms.size > 0);
  return (
    cases.some(({ terms }) => coverage(terms, other.seen) < 0.5) ||
    [...termsOf(named.join(" ")), ...numbered].some((name) => !other.seen.has(name)) ||
    limits.some(({ terms }) => terms.isDisjointFrom(other.seen))
  );
}

/** "Express orders" beside "Orders", or "Refresh tokens" beside "Access tokens". */
function hasNarrowerSubject({ rest }: Side, other: Side): boolean {
  const [modifier, noun] = words(rest.replace(/^(?:the|an?|all|each|every|your|our) /i, "")).map(
    (word) => [...termsOf(word)][0],
  );
  if (!modifier || !noun || other.seen.has(modifier)) return false;
  return [...termsOf(other.rest)].slice(0, 2).includes(noun);
}

/** As under "Pro plan" and "Team plan": headings of one pattern, each with a word of which the other side has none. */
function areSiblings(one: Side, other: Side): boolean {
  const contrast = (ours: Set<string>, theirs: Set<string>) =>
    // Long ones are more often one heading in other words.
    Math.min(ours.size, theirs.size) <= 3 &&
    !ours.isDisjointFrom(theirs) &&
    !ours.isSubsetOf(other.seen) &&
    !theirs.isSubsetOf(one.seen);
  return one.lines.some((ours) => other.lines.some((theirs) => contrast(ours, theirs)));
}

/** Nothing that stands above it is a subject of the other. */
const standsApart = ({ lines }: Side, other: Side): boolean =>
  lines.length > 0 && !lines.some((terms) => coverage(terms, other.seen) >= 0.5);

/** "They are kept for 30 days", an item or a row takes its subject from above. */
const leans = ({ sentence }: Side): boolean =>
  pointsBack(sentence.fact.quote) || unitsOf(sentence)[0]?.kind !== "prose";

const hasOtherSubject = (side: Side, other: Side): boolean => leans(side) && standsApart(side, other);

/** A title or heading above it has a name, as of a product, of which the other has no word. */
const standsUnderName = ({ sentence }: Side, { seen }: Side): boolean =>
  restrictionsOf(sentence).some(({ named, terms }) => named && terms.isDisjointFrom(seen));

/** Each row of a table is a case of its own, which its first cell names. */
function areOtherRows(one: ReadFact, other: ReadFact): boolean {
  const [ours, theirs] = [one, other].map((sentence) => {
    const cell = unitsOf(sentence)[0]?.cells?.[0];
    return cell && sentence.passage.text.slice(cell.start, cell.end).toLowerCase();
  });
  return ours !== undefined && theirs !== undefined && ours !== theirs;
}

/** In a reference, "Type: Date" and "Default: 5" belong to the option that their heading names. */
function areOtherEntries(one: ReadFact, other: ReadFact): boolean {
  const isField = (sentence: ReadFact) =>
    unitsOf(sentence)[0]?.kind === "item" && /^(?:\p{L}+ ?){1,2}: /u.test(sentence.fact.quote);
  return isField(one) && isField(other) && one.passage.headings.at(-1) !== other.passage.headings.at(-1);
}

/** Without a figure to go by, only whole statements under the same conditions are held against each other. */
function areRivalStatements(ours: Side, theirs: Side, kind: Difference["kind"]): boolean {
  const isStatement = ({ sentence }: Side) =>
    !endsInColon(sentence.fact.quote) && unitsOf(sentence)[0]?.kind !== "step" && sentence.terms.size >= 3;
  const cues = kind === "negation" ? [CONDITION, EXCEPTION] : [EXCEPTION];
  // "We use these for Mail" on the page about Mail.
  const namesItsPage = ({ sentence, lines }: Side, { seen }: Side) =>
    kind === "wording" && lines.some((terms) => !terms.intersection(sentence.terms).isSubsetOf(seen));
  return (
    [ours, theirs].every(isStatement) &&
    cues.every((cue) => cue.test(ours.sentence.fact.quote) === cue.test(theirs.sentence.fact.quote)) &&
    !namesItsPage(ours, theirs) &&
    !namesItsPage(theirs, ours)
  );
}

/**
 * Whether two sentences speak of the same plan, product and circumstances, so that only one of them can be right.
 * `common` holds the terms that set no document apart, such as the company's name.
 */
export function isSameCase(
  one: ReadFact,
  other: ReadFact,
  { kind, atIssue }: Difference,
  common = new Set<string>(),
): "surely" | "perhaps" | false {
  if (!laysDown(one) || !laysDown(other) || areOtherRows(one, other) || areOtherEntries(one, other)) return false;
  const [ours, theirs] = [sideOf(one, atIssue[0], kind, common), sideOf(other, atIssue[1], kind, common)];
  const eitherWay = (test: (side: Side, other: Side) => boolean) => test(ours, theirs) || test(theirs, ours);
  const bothWays = (test: (side: Side, other: Side) => boolean) => test(ours, theirs) && test(theirs, ours);
  if ([isNarrower, hasNarrowerSubject, hasOtherSubject].some(eitherWay) || bothWays(standsUnderName)) return false;
  if (kind !== "figure" && !areRivalStatements(ours, theirs, kind)) return false;

  // Pages on two like things are written from one template: the same words about 10 MB under "Images", and 2 GB under
  // "Videos". Sentences that were worded apart, and still match, are more often one fact told twice.
  const isTemplate = String([...termsOf(ours.rest)]) === String([...termsOf(theirs.rest)]);
  if (isTemplate && bothWays(standsApart)) return false;
  if (!eitherWay(standsUnderName) && !areSiblings(ours, theirs)) return "surely";
  return kind === "figure" && !isTemplate && !leans(ours) && !leans(theirs) && "perhaps";
}
