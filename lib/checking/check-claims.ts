import type { Claim } from "#lib/domain/checking/claim";
import { clausesOf, coverage, termsOf } from "#lib/domain/checking/clauses";
import { type Finding, inQuotes } from "#lib/domain/checking/verdict";
import { isProblem } from "#lib/domain/problem";
import { ABSOLUTE } from "#lib/domain/text/cues";
import type { DownloadOptions } from "#lib/models/local/download";
import { unmetConditions } from "./conditions";
import { premiseOf } from "./premise";
import { isQuoted } from "./quoted";
import { misplacedFigure, objectionTo } from "./rules";
import { ask, type Judges, judgesFor, SURE, type Support, supportOf } from "./support";
import { closestSentence, phrasesLacking } from "./words-at-issue";

type Meaning = Pick<Finding, "verdict" | "score" | "reason" | "atIssue">;
export type Judgement = Meaning & Pick<Finding, "lostScope" | "notes">;
/** A `glance` is for evidence that is one guess of several: only the quick model is asked, and it has to be sure. */
export type Check = (claim: Claim, how?: { glance: boolean }) => Promise<Judgement>;
export type CheckOptions = {
  signal?: AbortSignal;
  rulesOnly?: boolean;
  /** Says what the checker is busy with. */
  onNote?: (note: string) => void;
};

type Loaded = { judges: Judges; options: DownloadOptions };
/** The models, or why they cannot be asked. */
type Models = Loaded | string;

const QUOTED: Meaning = { verdict: "quoted", score: 1, reason: "These are the source's own words." };
const CONTRADICTED_FROM = 0.5;
const KEPT_FROM = 0.3;

const hypothesisOf = ({ claim, leadIn }: Claim) => [leadIn, claim].filter(Boolean).join(" ");

/** Entailment the other way round: whether what a reader sees carries a limit of the source, in whatever words. */
async function keeps({ claim, setting }: Claim, limit: string, { judges, options }: Loaded): Promise<boolean> {
  const seen = [setting?.slice(-600), claim].filter(Boolean).join("\n");
  return (await ask(judges.first, seen, limit, options)).entails >= KEPT_FROM;
}

/** Names the words at issue. A long sentence is split, to find the part that fails. */
async function failure(claim: Claim, support: Support, { judges, options }: Loaded): Promise<Meaning> {
  const parts = clausesOf(claim.claim).filter(({ terms }) => terms.size >= 3);
  const failing: string[] = [];
  for (const { text } of parts.length > 1 ? parts : [])
    if ((await ask(judges.first, premiseOf(claim), text, options)).entails < 0.5) failing.push(text);
  const inPart = failing.length > 0 && failing.length < parts.length;
  const doubted = inPart ? failing.join(" ") : claim.claim;
  const source = closestSentence(doubted, claim.evidence);
  const said = inPart ? failing : phrasesLacking(claim.claim, [claim.evidence, claim.scope, claim.setting].join("\n"));
  const atIssue = { said, source: inPart ? [source] : phrasesLacking(source, claim.claim) };
  const score = Math.round(support.entails * 1000) / 1000;
  const lacking = said.length ? ` Not in it: ${inQuotes(...said)}.` : "";
  if (support.contradicts >= CONTRADICTED_FROM) {
    const reason = `The source says otherwise: ${inQuotes(source)}.${lacking}`;
    return { verdict: "contradicted", score, reason, atIssue };
  }
  const partly = inPart || coverage(termsOf(claim.claim), termsOf(premiseOf(claim))) >= 0.5;
  const reason = `The source says ${partly ? "less" : "something else"}: ${inQuotes(source)}.${lacking}`;
  return { verdict: partly ? "partial" : "unsupported", score, reason, atIssue };
}

/** A condition on one cited sentence is no loss if the rest of the evidence says as much without it. */
async function holdsWithout(claim: Claim, sentence: string, { judges, options }: Loaded): Promise<boolean> {
  const evidence = claim.evidence.replace(sentence, "");
  if (termsOf(evidence).size < 3) return false;
  return (await ask(judges.first, premiseOf({ ...claim, evidence }), claim.claim, options)).entails >= SURE;
}

/** An item holds if it does with its lead-in; or by itself, as long as the lead-in does not turn it round. */
async function supportFor(claim: Claim, { judges, options }: Loaded): Promise<Support> {
  const whole = await supportOf(judges, premiseOf(claim), hypothesisOf(claim), options);
  if (whole.holds || !claim.leadIn || whole.contradicts >= SURE) return whole;
  return supportOf(judges, premiseOf(claim), claim.claim, options);
}

async function droppedCondition(claim: Claim, models: Models): Promise<Meaning | null> {
  for (const { text, certain, sentence } of unmetConditions(claim)) {
    if (typeof models === "string" ? !certain : await keeps(claim, text, models)) continue;
    if (typeof models !== "string" && (await holdsWithout(claim, sentence, models))) continue;
    const reason = `It leaves out the source's condition: ${inQuotes(text)}.`;
    return { verdict: "partial", score: 0, reason, atIssue: { said: [], source: [text] } };
  }
  return null;
}

/** The source's own words may still be put under a lead-in that turns them round. */
async function quotation(claim: Claim, models: Models): Promise<Meaning> {
  const { leadIn = "", scope = "", evidence } = claim;
  const isTheirs = `${scope}\n${evidence}`.includes(leadIn.replace(/[:：]$/, ""));
  if (isTheirs || typeof models === "string") return QUOTED;
  const { holds, contradicts } = await supportOf(models.judges, premiseOf(claim), hypothesisOf(claim), models.options);
  if (holds || contradicts < SURE) return QUOTED;
  const theirs = scope.split("\n").at(-1) ?? "";
  const reason = `It stands under ${inQuotes(leadIn)}, but in the source under ${inQuotes(theirs)}.`;
  return { verdict: "contradicted", score: 0, reason, atIssue: { said: [leadIn], source: [theirs] } };
}

async function meaningOf(claim: Claim, models: Models): Promise<Meaning> {
  if (!claim.claim.trim() || !claim.evidence.trim())
    return {
      verdict: "unsupported",
      score: 0,
      reason: "There is nothing to compare: the claim or its evidence is empty.",
    };
  if (isQuoted(claim.claim, claim.evidence)) return quotation(claim, models);
  const objection = objectionTo(claim);
  if (objection) return { ...objection, score: 0 };
  const misplaced = misplacedFigure(claim);
  if (typeof models === "string") {
    if (misplaced) return { ...misplaced, score: 0 };
    const reason = `The rules found no fault, but its meaning was not checked. ${models}`.trim();
    return (await droppedCondition(claim, models)) ?? { verdict: "unchecked", score: 0.5, reason };
  }
  const support = await supportFor(claim, models);
  if (misplaced && support.entails < SURE) return { ...misplaced, score: 0 };
  // The models let "may" pass for "always" too easily.
  const promisesMore = ABSOLUTE.test(claim.claim) && !ABSOLUTE.test(claim.evidence) && support.entails < SURE;
  if (!support.holds || promisesMore) return failure(claim, support, models);
  const score = Math.round(support.entails * 1000) / 1000;
  const supported: Meaning = { verdict: "supported", score, reason: "The source says this in other words." };
  return (await droppedCondition(claim, models)) ?? supported;
}

async function judge(claim: Claim, models: Models): Promise<Judgement> {
  const meaning = await meaningOf(claim, models);
  const notes: string[] = [];
  for (const { text, binding } of claim.restrictions ?? []) {
    const under = `The source says this under ${inQuotes(text)}`;
    if (!binding) notes.push(`${under}.`);
    else if (typeof models === "string" || !(await keeps(claim, text, models)))
      return { ...meaning, lostScope: `${under}, and this page does not say so.` };
  }
  return { ...meaning, lostScope: null, ...(notes.length > 0 && { notes: [...new Set(notes)].slice(0, 2) }) };
}

/** Makes the one judge of statements against evidence. A model that cannot be had is not asked for again. */
export function claimChecker({ signal, rulesOnly, onNote }: CheckOptions = {}): Check {
  const unavailable = new Map<string | undefined, string>();
  const options: DownloadOptions = {
    signal,
    onProgress: ({ received, total }) =>
      onNote?.(`Downloading a model for the checker: ${Math.round(received / 1e6)} of ${Math.round(total / 1e6)} MB`),
  };
  return async (claim, how) => {
    signal?.throwIfAborted();
    if (rulesOnly) return judge(claim, "");
    let judges: Judges | undefined;
    try {
      judges = judgesFor([claim.claim, claim.evidence]);
      const models = unavailable.get(judges.first) ?? { judges, options };
      if (how?.glance && typeof models !== "string" && !isQuoted(claim.claim, claim.evidence)) {
        const { entails } = await ask(judges.first, premiseOf(claim), hypothesisOf(claim), options);
        if (entails < SURE)
          return { verdict: "unsupported", score: entails, reason: "It does not say this.", lostScope: null };
      }
      return await judge(claim, models);
    } catch (error) {
      if (!isProblem(error, "unavailable")) throw error;
      unavailable.set(judges?.first, error.message);
      return judge(claim, error.message);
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
