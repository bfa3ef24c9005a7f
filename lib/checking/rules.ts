import type { Claim } from "#lib/domain/checking/claim";
import {
  clausesOf,
  closestSentence,
  coverage,
  isNegative,
  opposes,
  sentencesOf,
  termsOf,
} from "#lib/domain/checking/clauses";
import { describeMissing, findMissingDetails } from "#lib/domain/checking/details";
import { sameFigure, sameKind } from "#lib/domain/checking/figures";
import { type Finding, inQuotes } from "#lib/domain/checking/verdict";

import { ABSOLUTE, CONDITION, EXCEPTION, HEDGE, OBLIGATION } from "#lib/domain/text/cues";

type Objection = Required<Pick<Finding, "verdict" | "reason" | "atIssue">>;

/** Spelled like code, or in Latin letters amid another script. */
const IDENTIFIER =
  /--[a-z][\w-]+|\b[a-z]{2,}(?:[A-Z]\w*|(?:_\w+)+|(?:\.[a-z]+[A-Z]\w*)+)|(?<=[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}] ?)[A-Za-z][\w.-]*\w{2}/gu;

function missingDetail({ claim, evidence, scope = "", links = "" }: Claim): Objection | null {
  const missing = findMissingDetails(claim, `${evidence}\n${scope}\n${links}`).slice(0, 3);
  if (missing.length === 0) return null;
  const verdict = missing.some(({ instead }) => instead.length > 0) ? "contradicted" : "unsupported";
  const atIssue = { said: missing.map(({ text }) => text), source: missing.flatMap(({ instead }) => instead) };
  return { verdict, reason: [...new Set(missing.map(describeMissing))].join(" "), atIssue };
}

/** To a model, one component's name is as good as another's. */
function unknownIdentifier({ claim, evidence, scope, context, setting, links }: Claim): Objection | null {
  const known = [evidence, scope, context, setting, links].join("\n").toLowerCase();
  const said = claim.match(IDENTIFIER)?.find((name) => !known.includes(name.toLowerCase()));
  if (!said) return null;
  const reason = `It names ${inQuotes(said)}, which is not in the source.`;
  return { verdict: "unsupported", reason, atIssue: { said: [said], source: [] } };
}

/** The figure is in the evidence, but there it seems to belong to something else. A model may overrule this. */
export function misplacedFigure({ claim, evidence }: Claim): Objection | null {
  const stated = clausesOf(claim).filter(({ figures }) => figures.some(({ measure }) => measure));
  const sources = stated.length ? sentencesOf(evidence).flatMap(clausesOf) : [];
  for (const { figures, terms: inClause } of stated) {
    // In "…backups, which are kept for 30 days", what the figure is about stands in another clause.
    const terms = stated.length === 1 ? termsOf(claim) : inClause;
    for (const figure of figures.filter(({ measure }) => measure)) {
      const homes = sources.filter((source) => source.figures.some((other) => sameFigure(figure, other)));
      const own = new Set(homes.flatMap((home) => [...home.terms]));
      for (const rival of homes.length ? sources.filter((source) => !homes.includes(source)) : []) {
        const other = rival.figures.find((candidate) => sameKind(figure, candidate));
        if (!other || figures.some((said) => sameFigure(said, other))) continue;
        const ownOnly = own.difference(rival.terms);
        if (ownOnly.size > 0 && ownOnly.isDisjointFrom(terms) && !rival.terms.difference(own).isDisjointFrom(terms)) {
          const reason = `It says ${inQuotes(figure.text)}, but the source says ${inQuotes(rival.text)}. That figure belongs to ${inQuotes(homes[0]?.text ?? "")}.`;
          return { verdict: "contradicted", reason, atIssue: { said: [figure.text], source: [rival.text] } };
        }
      }
    }
  }
  return null;
}

/** Only where the claim keeps the source's words: "you lose access" may be a fair "you cannot access". */
function flippedNegation({ claim, evidence, scope = "" }: Claim): Objection | null {
  if (!isNegative(claim) && !isNegative(evidence)) return null;
  if (coverage(termsOf(claim), termsOf(`${evidence}\n${scope}`)) < 1) return null;
  const sources = sentencesOf(evidence).flatMap(clausesOf);
  // "Only owners can cancel" and "you cannot cancel unless you are an owner" agree.
  const turns = (text: string) => CONDITION.test(text) || EXCEPTION.test(text) || /\bwithout\b/i.test(text);
  if (turns(claim) !== turns(evidence)) return null;
  for (const clause of clausesOf(claim)) {
    const best = Math.max(...sources.map(({ terms }) => coverage(clause.terms, terms)));
    const closest = sources.filter(({ terms }) => coverage(clause.terms, terms) === best);
    if (closest[0] && closest.every((source) => opposes(clause, source))) {
      const reason = `The source says the opposite: ${inQuotes(closest[0].text)}.`;
      return { verdict: "contradicted", reason, atIssue: { said: [clause.text], source: [closest[0].text] } };
    }
  }
  return null;
}

/** A row has the source's values and the source's columns, but not paired as there. */
function swappedColumns({ claim, evidence }: Claim): Objection | null {
  const cellsOf = (row: string) =>
    new Map(row.split(" | ").map((cell) => cell.split(/: (.*)/s, 2) as [string, string]));
  const ours = cellsOf(claim);
  for (const theirs of ours.size > 1 ? evidence.split("\n").map(cellsOf) : []) {
    const values = [...theirs.values()];
    if (![...ours.values()].every((value) => values.includes(value))) continue;
    const [column = "", value = ""] = [...ours].find(([name, said]) => (theirs.get(name) ?? said) !== said) ?? [];
    if (!column) return null;
    const instead = theirs.get(column) ?? "";
    const reason = `Under ${inQuotes(column)} it has ${inQuotes(value)}, but the source has ${inQuotes(instead)}.`;
    return { verdict: "contradicted", reason, atIssue: { said: [value], source: [instead] } };
  }
  return null;
}

/** The models let "may" pass for "always", and "should" for "must". */
function strengthened({ claim, evidence }: Claim): Objection | null {
  const said = [ABSOLUTE, OBLIGATION].find((cue) => cue.test(claim) && !cue.test(evidence))?.exec(claim)?.[0];
  const source = said && !HEDGE.test(claim) && HEDGE.exec(closestSentence(claim, evidence))?.[0];
  if (!said || !source) return null;
  const reason = `It says ${inQuotes(said)}, but the source says only ${inQuotes(source)}.`;
  return { verdict: "partial", reason, atIssue: { said: [said], source: [source] } };
}

/** What the rules for tables, figures, addresses, negations, names and promises hold against a claim, the gravest first. */
export function objectionTo(claim: Claim): Objection | null {
  return (
    swappedColumns(claim) ??
    missingDetail(claim) ??
    flippedNegation(claim) ??
    unknownIdentifier(claim) ??
    strengthened(claim)
  );
}
