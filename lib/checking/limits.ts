import type { Claim } from "#lib/domain/checking/claim";
import { termsOf } from "#lib/domain/checking/clauses";
import { type Finding, inQuotes } from "#lib/domain/checking/verdict";
import { unmetConditions } from "./conditions";
import type { Models } from "./models";
import { premiseOf } from "./premise";

/** A claim that has a good part of a limit's words is given the benefit of the doubt. */
const keptFrom = (shareOfWords: number) => (shareOfWords >= 0.3 ? 0.1 : 0.3);
const LONGEST_SETTING = 600;

/** Entailment the other way round: whether what a reader sees carries a limit of the source, in whatever words. */
async function keeps({ claim, setting }: Claim, limit: string, models: Models, shareOfWords = 0): Promise<boolean> {
  const seen = [setting?.slice(-LONGEST_SETTING), claim].filter(Boolean).join("\n");
  if ((await models.entails(seen, limit)) >= keptFrom(shareOfWords)) return true;
  return (await models.supports(seen, limit)) >= Math.max(models.supportedFrom, keptFrom(0));
}

/** A condition on one cited sentence is no loss if the rest of the evidence says as much without it. */
async function holdsWithout(claim: Claim, sentence: string, models: Models): Promise<boolean> {
  const evidence = claim.evidence.replace(sentence, "");
  return termsOf(evidence).size >= 3 && (await models.entails(premiseOf({ ...claim, evidence }), claim.claim)) >= 0.5;
}

/** A condition of the source that a claim leaves out. To a model, a rule without its condition still follows. */
export async function droppedCondition(claim: Claim, models: Models | null): Promise<string | null> {
  for (const { text, certain, sentence, kept } of unmetConditions(claim)) {
    const dropped = models
      ? !(await keeps(claim, text, models, kept)) && !(await holdsWithout(claim, sentence, models))
      : certain;
    if (dropped) return text;
  }
  return null;
}

export async function scopeFindings(
  claim: Claim,
  models: Models | null,
): Promise<Pick<Finding, "lostScope" | "notes">> {
  const notes = new Set<string>();
  for (const { text, binding } of claim.restrictions ?? []) {
    const under = `The source says this under ${inQuotes(text)}`;
    if (!binding) notes.add(`${under}.`);
    else if (!models || !(await keeps(claim, text, models)))
      return { lostScope: `${under}, and this page does not say so.` };
  }
  return { lostScope: null, ...(notes.size > 0 && { notes: [...notes].slice(0, 2) }) };
}
