import { wholeQuote } from "#lib/domain/review/stale";
import { type Evidence, scopeOf } from "#lib/domain/run/research";
import { unnamedRestrictions } from "./scope";
import type { SourceNames } from "./source-names";
import type { Statement } from "./statement";

/** All that the judge is shown. It is plain text, so that equal claims are known to be equal. */
export type Claim = {
  claim: string;
  evidence: string;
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

const lines = (texts: (string | null | undefined)[]) => [...new Set(texts)].filter(Boolean).join("\n");

/** As in "We keep no cards. Payments go through Stripe." */
function isThirdParty(name: string, cited: Evidence[]): boolean {
  return cited.some(
    ({ passage }) =>
      new RegExp(`\\b(?:through|via|uses?|by|to|with) ${name}\\b`).test(passage.text) &&
      !passage.document.title.includes(name),
  );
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
    scope: lines(cited.flatMap(scopeOf)),
    context: lines(cited.map(({ passage }) => passage.text)),
    publisher: publishers.find((name) => statement.text.includes(name) && !isThirdParty(name, cited)),
    links: lines(cited.flatMap(({ passage }) => [passage.document.url, ...passage.spans.map(({ href }) => href)])),
    restrictions: unnamedRestrictions(statement, cited, common).map(({ text, binding }) => ({ text, binding })),
  };
}
