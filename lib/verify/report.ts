import type { Verified } from "./verify-files";
import type { VerifiedSentence } from "./verify-page";

type Summary = { sentences: number; flagged: number; unreadable: number; passed: boolean };

/** Ends the results with whether they pass. Pages without a sentence never do. */
export async function* withSummary(results: AsyncIterable<Verified>): AsyncGenerator<Verified | { summary: Summary }> {
  let [sentences, flagged, unreadable] = [0, 0, 0];
  for await (const result of results) {
    if ("unreadable" in result) unreadable++;
    else {
      sentences++;
      if (result.sentence.flags.length) flagged++;
    }
    yield result;
  }
  yield { summary: { sentences, flagged, unreadable, passed: sentences > 0 && flagged + unreadable === 0 } };
}

/** A sentence as `verify --json` and the HTTP API give it. */
export function sentenceJson(file: string, { line, text, finding, flags, evidence }: VerifiedSentence) {
  return {
    file,
    line,
    text,
    verdict: finding?.verdict ?? "no-claim",
    flagged: flags.length > 0,
    reason: flags.map(({ reason }) => reason).join(" ") || (finding?.reason ?? "It claims nothing."),
    evidence: evidence.map(({ passage, fact }) => ({ origin: passage.document.origin, quote: fact.quote })),
  };
}
