import { wholeQuote } from "#lib/domain/review/stale";
import { type Evidence, scopeOf, unitsOf } from "#lib/domain/run/research";
import { termsOf } from "./clauses";
import { unnamedRestrictions } from "./scope";
import type { SourceNames } from "./source-names";
import type { Statement } from "./statement";

/** All that the judge is shown. It is plain text, so that equal claims are known to be equal. */
export type Claim = {
  claim: string;
  evidence: string;
  /** The evidence is sentences that a search took from several places. */
  isPatchwork?: boolean;
  /** Whom and what the evidence is about: its title, headings, labels and lead-ins. */
  scope?: string;
  /** The passages that the evidence stands in. */
  context?: string;
  /** The name by which the claim calls whoever is "we" in the evidence. */
  publisher?: string;
  /** The addresses that the evidence links to. */
  links?: string;
  /** Parts of the scope that limit the evidence, and that the claim has no word of. */
  restrictions?: { text: string; binding: boolean }[];
} & Partial<Omit<Statement, "text">>;

const PRONOUN = /\b(?:it|they|them|this|these|er|es|diese[rs]?)\b|它|其/i;

const lines = (texts: (string | null | undefined)[]) => [...new Set(texts)].filter(Boolean).join("\n");

/** As in "We keep no cards. Payments go through Stripe." */
function isThirdParty(name: string, cited: Evidence[]): boolean {
  return cited.some(
    ({ passage }) =>
      new RegExp(`\\b(?:through|via|uses?|by|to|with) ${name}\\b`).test(passage.text) &&
      !passage.document.title.includes(name),
  );
}

/** The sentence before a quote, if the statement has taken from it what the quote calls "it". */
function antecedentOf({ text }: Statement, evidence: Evidence): string | null {
  const { fact, passage } = evidence;
  const block = unitsOf(evidence)[0]?.block;
  const before = passage.units.findLast((unit) => unit.end <= fact.start && unit.block === block);
  if (!before || !PRONOUN.test(fact.quote)) return null;
  const sentence = passage.text.slice(before.start, before.end);
  return termsOf(text).difference(termsOf(fact.quote)).isDisjointFrom(termsOf(sentence)) ? null : sentence;
}

export function claimOf(statement: Statement, cited: Evidence[], names?: SourceNames): Claim {
  const common = names?.common ?? new Set<string>();
  // In one or two documents, any name is a common one.
  const publishers = names && names.documents > 2 ? names.publishers : [];
  return {
    claim: statement.text,
    setting: statement.setting,
    leadIn: statement.leadIn,
    evidence: lines(cited.map(wholeQuote)),
    scope: lines([...cited.flatMap(scopeOf), ...cited.map((one) => antecedentOf(statement, one))]),
    context: lines(cited.map(({ passage }) => passage.text)),
    publisher: publishers.find((name) => statement.text.includes(name) && !isThirdParty(name, cited)),
    links: lines(cited.flatMap(({ passage }) => [passage.document.url, ...passage.spans.map(({ href }) => href)])),
    restrictions: unnamedRestrictions(statement, cited, common).map(({ text, binding }) => ({ text, binding })),
  };
}
