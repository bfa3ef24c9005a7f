import { coverage, termsOf } from "#lib/domain/checking/clauses";
import type { Finding } from "#lib/domain/checking/verdict";
import { isProblem } from "#lib/domain/problem";
import { detectLanguage } from "#lib/domain/text/language";
import { contentWords } from "#lib/domain/text/words";
import { checkerLanguages, type Entailment, entailment } from "#lib/models/entailment/entailment";
import type { DownloadProgress } from "#lib/models/local/download";
import { premiseFor } from "./premise";
import { isQuoted } from "./quoted";
import { type Claim, objectionTo } from "./rules";

export type Judgement = Pick<Finding, "verdict" | "score" | "reason">;
export type CheckOptions = {
  signal?: AbortSignal;
  rulesOnly?: boolean;
  /** Says what the checker is busy with. */
  onNote?: (note: string) => void;
};

export const QUOTED: Judgement = { verdict: "quoted", score: 1, reason: "These are the source's own words." };

const SUPPORTED_FROM = 0.2;
const CONTRADICTED_FROM = 0.5;

const unchecked = (why: string): Judgement => ({
  verdict: "unchecked",
  score: 0.5,
  reason: `The rules found no fault, but its meaning was not checked. ${why}`.trim(),
});

function judgementFrom({ entails, contradicts }: Entailment, { claim, evidence, scope = "" }: Claim): Judgement {
  const score = Math.round(entails * 1000) / 1000;
  if (entails >= SUPPORTED_FROM && entails > contradicts)
    return { verdict: "supported", score, reason: "The source says this in other words." };
  const source = termsOf(`${evidence}\n${scope}`);
  const added = [...new Set(contentWords(claim))].filter((word) => !termsOf(word).isSubsetOf(source)).slice(0, 6);
  const hint = added.length
    ? `Not in the source: ${added.map((word) => `“${word}”`).join(", ")}.`
    : "Compare who does what, and when.";
  if (contradicts >= CONTRADICTED_FROM)
    return { verdict: "contradicted", score, reason: `The source seems to say otherwise. ${hint}` };
  return coverage(termsOf(claim), source) >= 0.5
    ? { verdict: "partial", score, reason: `The source says only part of this. ${hint}` }
    : { verdict: "unsupported", score, reason: `The source does not say this. ${hint}` };
}

/** "We", "in", "is" and "of" are Dutch too, so another language has to show in the words that are not English. */
function languageOf(text: string): string | null {
  const code = detectLanguage(text);
  return code === null || code === "en" || detectLanguage(contentWords(text, "en").join(" ")) ? code : null;
}

/** Makes a function that judges one claim. If the model cannot be had, it does not ask for it again. */
export function claimChecker({ signal, rulesOnly, onNote }: CheckOptions = {}): (claim: Claim) => Promise<Judgement> {
  let withoutModel = rulesOnly ? "" : null;
  const onProgress = ({ received, total }: DownloadProgress) =>
    onNote?.(`Downloading the checker's model: ${Math.round(received / 1e6)} of ${Math.round(total / 1e6)} MB`);
  return async (claim) => {
    signal?.throwIfAborted();
    if (!claim.claim.trim() || !claim.evidence.trim()) {
      return {
        verdict: "unsupported",
        score: 0,
        reason: "There is nothing to compare: the claim or its evidence is empty.",
      };
    }
    if (isQuoted(claim.claim, claim.evidence)) return QUOTED;
    const objection = objectionTo(claim);
    if (objection) return { ...objection, score: 0 };
    if (withoutModel !== null) return unchecked(withoutModel);

    const foreign = [claim.claim, claim.evidence]
      .map(languageOf)
      .find((code) => code && !checkerLanguages().includes(code));
    if (foreign)
      return unchecked(`The model cannot judge ${new Intl.DisplayNames("en", { type: "language" }).of(foreign)}.`);
    const premise = [claim.scope, premiseFor(claim.claim, claim.evidence)].filter(Boolean).join("\n");
    try {
      return judgementFrom(await entailment(premise, claim.claim, { signal, onProgress }), claim);
    } catch (error) {
      if (!isProblem(error, "unavailable")) throw error;
      withoutModel = error.message;
      return unchecked(withoutModel);
    }
  };
}

/** A verdict on each claim. On rules alone, a claim that they have nothing against reads `unchecked`. */
export async function checkClaims(claims: Claim[], options: CheckOptions = {}): Promise<Judgement[]> {
  const check = claimChecker(options);
  const judgements: Judgement[] = [];
  for (const claim of claims) judgements.push(await check(claim));
  return judgements;
}
