import type { Statement } from "#lib/domain/checking/statement";
import { dismissalKey } from "./dismissals";
import { UNCOVERED } from "./judge-by-search";
import type { SentenceOrigin } from "./page";
import { quotesOf, type VerifiedSentence } from "./verify-page";

export type SettledSentence = VerifiedSentence & {
  /** Set if it was flagged before any dismissal or filter. */
  key?: string;
  dismissed?: boolean;
} & Pick<SentenceOrigin, "lineLength" | "includedFrom">;

const has = ({ flags }: Pick<VerifiedSentence, "flags">, ...kinds: string[]) =>
  flags.some(({ kind }) => kinds.includes(kind));

export const isUnchecked = (sentence: Pick<VerifiedSentence, "flags">): boolean => has(sentence, "unchecked");

/** What stays flagged when only contradictions count. A sentence that could not be checked may be one. */
export const mayBeContradicted = (sentence: Pick<VerifiedSentence, "flags">): boolean =>
  has(sentence, "contradicted", "conflict", "unchecked");

type Settling = Partial<SentenceOrigin> & { dismissed: Set<string>; contradictions?: boolean };

/** Takes away the flags that were dismissed, accepted before publishing, or not asked for. */
export function settled(sentence: VerifiedSentence, statement: Statement, how: Settling): SettledSentence {
  const { lineLength, includedFrom } = how;
  if (!sentence.flags.length) return { ...sentence, includedFrom };
  // A heading's fault is shown on its first sentence. And to dismiss a verdict is not to do without one.
  const besides = [sentence.finding?.heading, isUnchecked(sentence) && "unchecked"].filter(Boolean);
  // What merely comes closest to an uncovered claim is no evidence, and an edit to it is no news.
  const quotes = sentence.finding?.reason === UNCOVERED.reason ? [] : quotesOf(sentence);
  const key = dismissalKey(quotes, { ...statement, leadIn: [statement.leadIn, ...besides].join("\n") });
  // A reviewer saw its citations as they were. For a sentence without any, a source that contradicts it is news.
  const isNews = has(sentence, "conflict", how.citations?.length ? "stale" : "contradicted");
  const dismissed = how.dismissed.has(key) || (how.accepted && !isNews);
  const stands = !dismissed && (!how.contradictions || mayBeContradicted(sentence));
  return { ...sentence, flags: stands ? sentence.flags : [], key, dismissed, lineLength, includedFrom };
}
