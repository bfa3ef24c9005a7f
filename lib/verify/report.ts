import { type Evidence, scopePartsOf } from "#lib/domain/run/research";
import type { SettledSentence } from "./settle";
import type { Verified } from "./verify-files";
import { quotesOf } from "./verify-page";

export type Summary = {
  sentences: number;
  flagged: number;
  dismissed: number;
  unreadable: number;
  passed: boolean;
  /** Why it cannot pass, whatever is flagged. */
  failure?: string;
};

/** Ends the results with whether they pass. They never do if nothing was checked. */
export async function* withSummary(
  results: AsyncIterable<Verified>,
  { contradictions = false } = {},
): AsyncGenerator<Verified | { summary: Summary }> {
  const counts = { sentences: 0, flagged: 0, dismissed: 0, unreadable: 0 };
  let [anyClaim, anyEvidence] = [false, false];
  for await (const result of results) {
    if ("unreadable" in result) counts.unreadable++;
    else if ("sentence" in result) {
      const { flags, dismissed, finding, evidence } = result.sentence;
      counts.sentences++;
      if (flags.length) counts.flagged++;
      if (dismissed) counts.dismissed++;
      anyClaim ||= finding !== null;
      anyEvidence ||= evidence.length > 0;
    }
    yield result;
  }
  let failure: string | undefined;
  if (!anyClaim) failure = "These pages make no statement, so nothing was verified.";
  // Sources about something else contradict nothing.
  else if (contradictions && !anyEvidence)
    failure = "No source speaks of any statement, so nothing was verified. Check which sources were added.";
  yield { summary: { ...counts, passed: !failure && counts.flagged + counts.unreadable === 0, failure } };
}

/** Where a quote stands in its document, such as "Refunds › Annual plans, page 3". */
export function placeOfQuote(evidence: Evidence): string {
  const { page } = evidence.passage;
  return [scopePartsOf(evidence).headings.join(" › "), page !== null && `page ${page}`].filter(Boolean).join(", ");
}

/** A sentence as `verify --json` and the HTTP API give it. */
export function sentenceJson(file: string, sentence: SettledSentence) {
  const { line, text, finding, flags, key, dismissed, includedFrom } = sentence;
  return {
    file,
    line,
    text,
    verdict: finding?.verdict ?? "no-claim",
    flagged: flags.length > 0,
    reason: flags.map(({ reason }) => reason).join(" ") || (finding?.reason ?? "It claims nothing."),
    evidence: quotesOf(sentence).map((one) => ({
      origin: one.passage.document.origin,
      quote: one.fact.quote,
      ...(placeOfQuote(one) && { place: placeOfQuote(one) }),
    })),
    ...(includedFrom && { includedFrom }),
    ...(key && { key, dismissed: Boolean(dismissed) }),
  };
}
