import type { Claim } from "#lib/domain/checking/claim";
import { clausesOf, closestSentence, coverage, termsOf } from "#lib/domain/checking/clauses";
import { type Finding, inQuotes } from "#lib/domain/checking/verdict";
import type { Models } from "./models";
import { hypothesisOf, premiseOf } from "./premise";

/** Of longer evidence only the closest sentence is read again, since a model's time grows with the length. */
const SHORT_EVIDENCE = 500;
const segmenter = new Intl.Segmenter("und", { granularity: "word" });

/** The stretches of a text whose content words the other text lacks, the longest first. */
function phrasesLacking(text: string, other: string, most = 2): string[] {
  const known = termsOf(other);
  const ranges: { start: number; end: number; words: number }[] = [];
  let open = false;
  for (const { segment, index, isWordLike } of segmenter.segment(text)) {
    const terms = isWordLike ? termsOf(segment) : new Set<string>();
    const last = ranges.at(-1);
    if (terms.size === 0) open &&= !/[,;:|.，。；]/.test(segment);
    else if (terms.isSubsetOf(known)) open = false;
    else if (open && last) Object.assign(last, { end: index + segment.length, words: last.words + 1 });
    else open = ranges.push({ start: index, end: index + segment.length, words: 1 }) > 0;
  }
  return ranges
    .sort((one, two) => two.words - one.words)
    .slice(0, most)
    .sort((one, two) => one.start - two.start)
    .map(({ start, end }) => text.slice(start, end));
}

/** A long sentence is split, to find the clauses that fail. None if all of them do. */
async function failingClauses(claim: Claim, models: Models): Promise<string[]> {
  const clauses = clausesOf(claim.claim).filter(({ terms }) => terms.size >= 3);
  const failing: string[] = [];
  for (const { text } of clauses.length > 1 ? clauses : [])
    if ((await models.entails(premiseOf(claim), text)) < 0.5) failing.push(text);
  return failing.length < clauses.length ? failing : [];
}

/** How evidence falls short of a claim that it does not bear out, with the words at issue on both sides. */
export async function shortfallOf(
  claim: Claim,
  models: Models,
): Promise<Required<Pick<Finding, "verdict" | "reason" | "atIssue">>> {
  const isShort = claim.evidence.length <= SHORT_EVIDENCE;
  const failing = isShort ? await failingClauses(claim, models) : [];
  const source = closestSentence(failing.join(" ") || claim.claim, claim.evidence);
  const said = failing.length
    ? failing
    : phrasesLacking(claim.claim, [claim.evidence, claim.scope, claim.setting].join("\n"));
  const atIssue = { said, source: failing.length ? [source] : phrasesLacking(source, claim.claim) };
  const words = `${inQuotes(source)}.${said.length ? ` Not in it: ${inQuotes(...said)}.` : ""}`;
  if (
    (await models.contradicts(premiseOf(isShort ? claim : { ...claim, evidence: source }), hypothesisOf(claim))) >= 0.5
  )
    return { verdict: "contradicted", reason: `The source says otherwise: ${words}`, atIssue };
  return failing.length || coverage(termsOf(claim.claim), termsOf(premiseOf(claim))) >= 0.5
    ? { verdict: "partial", reason: `The source says less: ${words}`, atIssue }
    : { verdict: "unsupported", reason: `The source says something else: ${words}`, atIssue };
}
