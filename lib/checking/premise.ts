import type { Claim } from "#lib/domain/checking/claim";
import { sentencesOf } from "#lib/domain/checking/clauses";
import { stems } from "#lib/domain/text/words";

/** The model was trained on short premises, and its time grows with their length. */
const LONGEST = 700;

export const isCut = (evidence: string): boolean => evidence.length > LONGEST;

/** Long evidence cut to the sentences that between them hold most of the claim's words, in their own order. */
export function premiseFor(claim: string, evidence: string): string {
  if (!isCut(evidence)) return evidence;
  const wanted = new Set(stems(claim));
  const sentences = sentencesOf(evidence).map((text) => ({ text, terms: wanted.intersection(new Set(stems(text))) }));
  const chosen = new Set<(typeof sentences)[number]>();
  let covered = new Set<string>();
  let room = LONGEST;
  for (;;) {
    const gain = ({ terms }: { terms: Set<string> }) => terms.difference(covered).size + terms.size / 10;
    const [best] = sentences
      .filter((sentence) => !chosen.has(sentence) && (chosen.size === 0 || sentence.text.length <= room))
      .sort((one, other) => gain(other) - gain(one));
    if (!best || (chosen.size > 0 && gain(best) === 0)) break;
    chosen.add(best);
    covered = covered.union(best.terms);
    room -= best.text.length;
  }
  return sentences
    .filter((sentence) => chosen.has(sentence))
    .map(({ text }) => text)
    .join("\n");
}

/** What a model reads as the source. A model cannot know who "we" is, so the name is put in its place. */
export function premiseOf({ claim, evidence, scope, publisher }: Claim): string {
  const premise = [scope, premiseFor(claim, evidence)].filter(Boolean).join("\n");
  if (!publisher) return premise;
  return premise
    .replace(/\b[Ww]e['’]ll\b/g, "we will")
    .replace(/(?<![\w./-])(?:[Ww]e|us)(?![\w'’/-])/g, () => publisher)
    .replace(/\b[Oo]ur\b/g, () => `${publisher}'s`);
}

export const hypothesisOf = ({ claim, leadIn }: Claim): string => [leadIn, claim].filter(Boolean).join(" ");
