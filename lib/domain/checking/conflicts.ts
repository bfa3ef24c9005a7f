import { type Evidence, unitsOf } from "#lib/domain/run/research";
import { CONDITION, EXCEPTION } from "#lib/domain/text/cues";
import { type Clause, clausesOf, coverage, opposes, termsOf } from "./clauses";
import { sameFigure, sameKind } from "./figures";
import { restrictionsOf } from "./scope";
import type { OtherPassage } from "./verdict";

/** A fact, read once so that it can be held against many others. */
export type ReadFact = Evidence & { terms: Set<string>; clauses: Clause[]; scope: Set<string> };

export function readFact(evidence: Evidence): ReadFact {
  const { quote } = evidence.fact;
  const scope = new Set(restrictionsOf(evidence).flatMap(({ terms }) => [...terms]));
  return { ...evidence, terms: termsOf(quote), clauses: clausesOf(quote), scope };
}

/** How alike two sets of terms are, from 0 to 1. */
export const likeness = (one: Set<string>, other: Set<string>): number =>
  (2 * one.intersection(other).size) / (one.size + other.size || 1);

/** Whether two statements give different figures for one thing, or deny each other. */
function clash(one: ReadFact, other: ReadFact): boolean {
  const holds = ({ clauses }: ReadFact) => clauses.flatMap(({ figures }) => figures);
  for (const ours of one.clauses) {
    for (const theirs of other.clauses) {
      if (ours.terms.intersection(theirs.terms).size < 2 || likeness(ours.terms, theirs.terms) < 0.5) continue;
      const sameSubject = [...ours.terms][0] === [...theirs.terms][0];
      if (sameSubject && opposes(ours, theirs) && opposes(theirs, ours)) return true;
      const figure = ours.figures.find((said) => said.measure && !holds(other).some((it) => sameFigure(said, it)));
      const rival = theirs.figures.find(
        (said) => figure && sameKind(figure, said) && !holds(one).some((it) => sameFigure(said, it)),
      );
      if (rival) return true;
    }
  }
  return false;
}

/** Two rules for different plans or cases differ without disagreeing. */
function sameCase(one: ReadFact, other: ReadFact): boolean {
  const isRow = (statement: ReadFact) => unitsOf(statement).some(({ kind }) => kind === "row");
  const substituted = one.terms.difference(other.terms).size > 0 && other.terms.difference(one.terms).size > 0;
  const names = ({ fact }: ReadFact) => termsOf((fact.quote.match(/(?<=\S )\p{Lu}[\p{L}\d]+/gu) ?? []).join(" "));
  const qualified = [one, other].some(
    (it) => isRow(it) || CONDITION.test(it.fact.quote) || /^for /i.test(it.fact.quote),
  );
  return (
    one.passage.id !== other.passage.id &&
    one.scope.symmetricDifference(other.scope).size === 0 &&
    names(one).isSubsetOf(other.terms) &&
    names(other).isSubsetOf(one.terms) &&
    likeness(one.terms, other.terms) >= 0.6 &&
    !(qualified && substituted) &&
    CONDITION.test(one.fact.quote) === CONDITION.test(other.fact.quote) &&
    EXCEPTION.test(one.fact.quote) === EXCEPTION.test(other.fact.quote)
  );
}

/** How `other` bears on `one`, judged by their words alone. Null if it is about something else. */
export function bearingOn(one: ReadFact, other: ReadFact): OtherPassage["kind"] | null {
  const shared = one.terms.intersection(other.terms).size;
  if (shared < 2) return null;
  if (clash(one, other)) return sameCase(one, other) ? "conflict" : "exception";
  const excepts = EXCEPTION.test(other.fact.quote) && !EXCEPTION.test(one.fact.quote);
  if (excepts && coverage(one.terms, other.terms) >= (shared > 2 ? 0.4 : 0.6)) return "exception";
  return shared >= 3 && likeness(one.terms, other.terms) >= 0.5 ? "related" : null;
}
