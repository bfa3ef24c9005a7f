import { clausesOf, coverage, isNegative, opposes, sentencesOf, termsOf } from "#lib/domain/checking/clauses";
import { describeMissing, findMissingDetails } from "#lib/domain/checking/details";
import { sameFigure, sameKind } from "#lib/domain/checking/figures";
import { droppedCondition } from "./conditions";

export type Claim = {
  claim: string;
  evidence: string;
  /** Whom and what the evidence is about: its title, headings and lead-in. */
  scope?: string;
  /** What the reader sees along with the claim: its headings, lead-in and label. */
  setting?: string;
  /** The addresses that the evidence links to. */
  links?: string;
};

export type Objection = { verdict: "contradicted" | "unsupported" | "partial"; reason: string };

const quote = (text: string): string => `“${text.trim().replace(/[.,:;]$/, "")}”`;

function missingDetail({ claim, evidence, scope = "", links = "" }: Claim): Objection | null {
  const missing = findMissingDetails(claim, `${evidence}\n${scope}\n${links}`).slice(0, 3);
  if (missing.length === 0) return null;
  const verdict = missing.some(({ instead }) => instead.length > 0) ? "contradicted" : "unsupported";
  return { verdict, reason: [...new Set(missing.map(describeMissing))].join(" ") };
}

/** The figure is in the evidence, but there it belongs to something else. */
function misplacedFigure({ claim, evidence }: Claim): Objection | null {
  const stated = clausesOf(claim).filter(({ figures }) => figures.some(({ measure }) => measure));
  const sources = stated.length ? sentencesOf(evidence).flatMap(clausesOf) : [];
  for (const { figures, terms } of stated) {
    for (const figure of figures.filter(({ measure }) => measure)) {
      const homes = sources.filter((source) => source.figures.some((other) => sameFigure(figure, other)));
      const own = new Set(homes.flatMap((home) => [...home.terms]));
      for (const rival of homes.length ? sources.filter((source) => !homes.includes(source)) : []) {
        const other = rival.figures.find((candidate) => sameKind(figure, candidate));
        if (!other || figures.some((said) => sameFigure(said, other))) continue;
        const ownOnly = own.difference(rival.terms);
        if (ownOnly.size > 0 && ownOnly.isDisjointFrom(terms) && !rival.terms.difference(own).isDisjointFrom(terms)) {
          const reason = `It says ${quote(figure.text)}, but the source says ${quote(rival.text)}. That figure belongs to ${quote(homes[0]?.text ?? "")}.`;
          return { verdict: "contradicted", reason };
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
  const turns = (text: string) => /\b(?:only|unless|until|without|except|nur)\b/i.test(text);
  if (turns(claim) !== turns(evidence)) return null;
  for (const clause of clausesOf(claim)) {
    const best = Math.max(...sources.map(({ terms }) => coverage(clause.terms, terms)));
    const closest = sources.filter(({ terms }) => coverage(clause.terms, terms) === best);
    if (closest[0] && closest.every((source) => opposes(clause, source))) {
      return { verdict: "contradicted", reason: `The source says the opposite: ${quote(closest[0].text)}.` };
    }
  }
  return null;
}

function lostCondition({ claim, evidence, setting = "" }: Claim): Objection | null {
  const dropped = droppedCondition(claim, evidence, setting);
  return dropped ? { verdict: "partial", reason: `It leaves out the source's condition: ${quote(dropped)}.` } : null;
}

/** What the rules for figures, dates, addresses, negations and conditions hold against a claim, the gravest first. */
export function objectionTo(claim: Claim): Objection | null {
  return missingDetail(claim) ?? misplacedFigure(claim) ?? flippedNegation(claim) ?? lostCondition(claim);
}
