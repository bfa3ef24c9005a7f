import type { Claim } from "#lib/domain/checking/claim";
import { type Finding, inQuotes } from "#lib/domain/checking/verdict";
import { isProblem } from "#lib/domain/problem";
import { wordingKey } from "#lib/domain/review/stale";
import { ABSOLUTE } from "#lib/domain/text/cues";
import { inFlight } from "#lib/processes/in-flight";
import { droppedCondition, scopeFindings } from "./limits";
import { type Models, modelChooser, SURE } from "./models";
import { hypothesisOf, isCut, premiseOf } from "./premise";
import { isQuoted } from "./quoted";
import { misplacedFigure, objectionTo } from "./rules";
import { shortfallOf } from "./shortfall";

/** Raised when the judge changes its mind, so that stored findings are made again by the next check. */
export const CHECKER_VERSION = 2;

type Meaning = Pick<Finding, "verdict" | "score" | "reason" | "atIssue">;
export type Judgement = Meaning & Pick<Finding, "lostScope" | "notes">;
/** For evidence that is one `guess` of several, no time is spent on finding out how it falls short. */
export type Check = (claim: Claim, how?: { guess: boolean }) => Promise<Judgement>;
export type CheckOptions = {
  signal?: AbortSignal;
  rulesOnly?: boolean;
  /** Says what the checker is busy with. */
  onNote?: (note: string) => void;
};

const QUOTED: Meaning = { verdict: "quoted", score: 1, reason: "These are the source's own words." };
const EMPTY: Meaning = {
  verdict: "unsupported",
  score: 0,
  reason: "There is nothing to compare: the claim or its evidence is empty.",
};
const WRONG_GUESS: Judgement = {
  verdict: "unsupported",
  score: 0,
  reason: "The source does not say this.",
  lostScope: null,
};
const UNCHECKED: Meaning = {
  verdict: "unchecked",
  score: 0.5,
  reason: "The rules found no fault, but its meaning was not checked.",
};

/** An item holds if it does with its lead-in; or by itself, as long as the lead-in neither denies nor promises more. */
async function supportOf(claim: Claim, models: Models): Promise<number> {
  const [premise, hypothesis] = [premiseOf(claim), hypothesisOf(claim)];
  const whole = await models.supports(premise, hypothesis);
  if (whole >= models.supportedFrom || !claim.leadIn || ABSOLUTE.test(claim.leadIn)) return whole;
  const alone = await models.supports(premise, claim.claim);
  return alone >= models.supportedFrom && (await models.contradicts(premise, hypothesis)) < SURE ? alone : whole;
}

/** The source's own words may still be put under a lead-in that turns them round. */
async function quotation(claim: Claim, models: Models | null): Promise<Meaning> {
  const { leadIn = "", scope = "", evidence } = claim;
  const theirs = new Set(`${scope}\n${evidence}`.split("\n").map(wordingKey));
  if (!models || leadIn.split("\n").every((line) => !line || theirs.has(wordingKey(line)))) return QUOTED;
  if ((await models.entails(premiseOf(claim), hypothesisOf(claim))) >= SURE) return QUOTED;
  if ((await models.contradicts(premiseOf(claim), hypothesisOf(claim))) < SURE) return QUOTED;
  const [said, source] = [leadIn.split("\n").at(-1) ?? "", scope.split("\n").at(-1) ?? ""];
  const reason = `It stands under ${inQuotes(said)}, but in the source under ${inQuotes(source)}.`;
  return { verdict: "contradicted", score: 0, reason, atIssue: { said: [said], source: [source] } };
}

/** Sentences that are cut out of long evidence lose what ties them together, and no model is sure of them. */
const CUT_EVIDENCE_FROM = 0.1;

/** How much support a claim needs: more if it promises "always" where its source does not. */
function barFor({ claim, evidence, isPatchwork }: Claim, { supportedFrom }: Models): number {
  if (isCut(evidence)) return CUT_EVIDENCE_FROM;
  if (ABSOLUTE.test(claim) && !ABSOLUTE.test(evidence)) return SURE;
  return isPatchwork ? CUT_EVIDENCE_FROM : supportedFrom;
}

async function mayBearOut(claim: Claim, models: Models): Promise<boolean> {
  if (isQuoted(claim.claim, claim.evidence)) return true;
  return !objectionTo(claim) && (await supportOf(claim, models)) >= barFor(claim, models);
}

async function meaningOf(claim: Claim, models: Models | null): Promise<Meaning> {
  if (!claim.claim.trim() || !claim.evidence.trim()) return EMPTY;
  if (isQuoted(claim.claim, claim.evidence)) return quotation(claim, models);
  const objection = objectionTo(claim);
  if (objection) return { ...objection, score: 0 };

  const support = models ? await supportOf(claim, models) : 0;
  const misplaced = support < SURE && misplacedFigure(claim);
  if (misplaced) return { ...misplaced, score: 0 };
  const score = Math.round(support * 1000) / 1000;
  if (models && support < barFor(claim, models)) return { ...(await shortfallOf(claim, models)), score };

  const condition = await droppedCondition(claim, models);
  if (!condition)
    return models ? { verdict: "supported", score, reason: "The source says this in other words." } : UNCHECKED;
  const reason = `It leaves out the source's condition: ${inQuotes(condition)}.`;
  return { verdict: "partial", score: 0, reason, atIssue: { said: [], source: [condition] } };
}

async function judge(claim: Claim, models: Models | null): Promise<Judgement> {
  return { ...(await meaningOf(claim, models)), ...(await scopeFindings(claim, models)) };
}

/** Makes the one judge of statements against evidence. */
export function claimChecker({ signal, rulesOnly, onNote }: CheckOptions = {}): Check {
  const modelsFor = modelChooser({
    signal,
    onProgress: ({ received, total }) =>
      onNote?.(`Downloading a model for the checker: ${Math.round(received / 1e6)} of ${Math.round(total / 1e6)} MB`),
  });
  return async (claim, how) => {
    signal?.throwIfAborted();
    try {
      const models = rulesOnly ? null : modelsFor([claim.claim, claim.evidence]);
      if (how?.guess && models && !(await mayBearOut(claim, models))) return WRONG_GUESS;
      return await judge(claim, models);
    } catch (error) {
      if (!isProblem(error, "unavailable")) throw error;
      const judgement = await judge(claim, null);
      return judgement.verdict === "unchecked"
        ? { ...judgement, reason: `${judgement.reason} ${error.message}` }
        : judgement;
    }
  };
}

/** A verdict on each claim. On rules alone, a claim that they have nothing against reads `unchecked`. */
export async function checkClaims(claims: Claim[], options: CheckOptions = {}): Promise<Judgement[]> {
  const check = claimChecker(options);
  return Array.fromAsync(inFlight(claims, (claim) => check(claim)));
}
