import { sameFigure, sameKind } from "#lib/domain/checking/figures";
import type { Statement } from "#lib/domain/checking/statement";
import type { Evidence } from "#lib/domain/run/research";
import { type Match, statedFigures } from "./found-evidence";

/** How many sentences and characters may be joined, and what share of a statement each sentence must add. */
type Reach = { sentences: number; length: number; gain: number };

const NARROW: Reach = { sentences: 3, length: 650, gain: 0.12 };
const WIDE: Reach = { sentences: 7, length: 1000, gain: 0.03 };

/** A figure is worth as much as this share of a statement's words. */
const FIGURE = 0.2;
/** Another document has any word somewhere. Its sentence has to add this much, and be this close in meaning. */
const ELSEWHERE = { gain: 0.2, closeness: 0.4 };
/** Sentences that fit within this of the best one are tried too. */
const RUNNER_UP = 0.13;

const sameDocument = (one: Evidence, other: Evidence) => one.passage.document.id === other.passage.document.id;

function isNext(one: Evidence, other: Evidence): boolean {
  const gap = Math.max(one.fact.start - other.fact.end, other.fact.start - one.fact.end);
  return one.passage.id === other.passage.id && gap <= 4;
}

const lengthOf = (matches: Match[]) => matches.reduce((sum, { evidence }) => sum + evidence.fact.quote.length, 0);

/** Whether a sentence has a figure of its own in place of the statement's, which the other would then supply. */
function overrules(statement: Statement, first: Match, other: Match): boolean {
  const stated = statedFigures(statement.text);
  const rivals = first.figures.filter(
    (it) =>
      it.measure &&
      it.measure.dimension !== "date" &&
      it.certainty === "sure" &&
      !stated.some((one) => sameFigure(one, it)),
  );
  return stated.some(
    (one) =>
      rivals.some((it) => sameKind(one, it)) &&
      !first.figures.some((it) => sameFigure(one, it)) &&
      other.figures.some((it) => sameFigure(one, it)),
  );
}

/** Adds the sentences that have most of what is still lacking: a statement may rest on two passages. */
function completed(statement: Statement, start: Match[], matches: Match[], reach: Reach): Match[] {
  const chosen = [...start];
  const first = start[0] as Match;
  const stated = statedFigures(statement.text);
  while (chosen.length < reach.sentences) {
    const isLacking = (term: string) => !chosen.some(({ terms, scope }) => terms.has(term) || scope.has(term));
    const open = stated.filter((one) => !chosen.some(({ figures }) => figures.some((it) => sameFigure(one, it))));
    const gainOf = ({ shared, figures, evidence, closeness, fit }: Match) => {
      const words = [...shared].reduce((sum, [term, weight]) => sum + (isLacking(term) ? weight : 0), 0);
      const gain = words + FIGURE * open.filter((one) => figures.some((it) => sameFigure(one, it))).length;
      const trust = 0.5 + (0.5 * fit) / first.fit;
      if (!sameDocument(evidence, first.evidence))
        return gain >= ELSEWHERE.gain && closeness >= ELSEWHERE.closeness ? 0.6 * gain * trust : 0;
      if (isNext(evidence, first.evidence)) return 1.3 * gain * trust + 0.04;
      return (evidence.passage.id === first.evidence.passage.id ? 1 : 0.7) * gain * trust;
    };
    const room = reach.length - lengthOf(chosen);
    const next = matches
      .filter((match) => !chosen.includes(match) && lengthOf([match]) <= room)
      .map((match) => ({ match, gain: gainOf(match) }))
      .sort((one, other) => other.gain - one.gain)
      .find(({ match, gain }) => gain >= reach.gain && !overrules(statement, first, match));
    if (!next) break;
    chosen.push(next.match);
  }
  return chosen;
}

const closestOf = (matches: Match[]) => matches.reduce((one, other) => (other.closeness > one.closeness ? other : one));

/**
 * The sets of sentences worth judging a statement by, each with its main sentence first: the best sentence with what
 * completes it, the same for two runners-up and for the closest in meaning, and last all that bears on the statement together.
 */
export function candidatesOf(statement: Statement, matches: Match[]): Match[][] {
  const [best] = matches;
  if (!best) return [];
  const runnersUp = matches.filter(({ fit }) => fit >= best.fit - RUNNER_UP);
  const close = runnersUp.slice(0, 3);
  const together = close.filter(
    (match, at) =>
      at === 0 || (lengthOf(close.slice(0, at + 1)) <= NARROW.length && !overrules(statement, best, match)),
  );
  const all = [
    ...close.map((first) => completed(statement, [first], matches, NARROW)),
    // A rewording shares few words with its source.
    completed(statement, [closestOf(runnersUp)], matches, NARROW),
    completed(statement, together, matches, WIDE),
  ];
  return all.filter((one, at) => !all.slice(0, at).some((earlier) => one.every((match) => earlier.includes(match))));
}

/** Whether sentences, in reading order, come from three places or more. */
export const isPatchwork = (evidence: Evidence[]): boolean =>
  evidence.filter((one, at) => at === 0 || !isNext(evidence[at - 1] as Evidence, one)).length >= 3;

/** As their documents have them, since a sentence leans on the one before. */
export function inReadingOrder(evidence: Evidence[]): Evidence[] {
  const place = ({ passage, fact }: Evidence) => passage.ordinal * 1e6 + fact.start;
  return [...Map.groupBy(evidence, ({ passage }) => passage.document.id).values()].flatMap((own) =>
    own.sort((one, other) => place(one) - place(other)),
  );
}
