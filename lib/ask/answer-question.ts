import { checkClaims } from "#lib/checking/check-claims";
import { ANSWER_WORDS, type Answer, CUT_SHORT, quotationOf } from "#lib/domain/ask/answer";
import { lengthOf, plainAnswer, scopesOf } from "#lib/domain/ask/wording";
import { claimOf } from "#lib/domain/checking/claim";
import { isBorneOut, type Verdict } from "#lib/domain/checking/verdict";
import { type Evidence, unitsOf } from "#lib/domain/run/research";
import { type Expert, findFacts, findPassages } from "#lib/storm/stages/expert";
import type { Step } from "#lib/storm/writers/writer";
import { disagreementsWith } from "./disagreements";
import { nearestSections } from "./nearest";

/** The expert, with what an answer records of it. */
export type Answerer = Expert & { about: Pick<Answer, "writer" | "runId"> };

type Checked = Evidence & { verdict: Verdict };

/** The source's own words take the place of a statement that they do not bear out. */
async function checked(evidence: Evidence[], { signal, showNote, warn }: Step): Promise<Checked[]> {
  const scopes = scopesOf(evidence);
  const reworded = evidence.filter(({ fact }) => fact.statement !== fact.quote);
  const claims = reworded.map((one) => {
    const setting = scopes.slice(0, evidence.indexOf(one) + 1).findLast(Boolean) ?? "";
    return claimOf({ text: one.fact.statement, setting, leadIn: "" }, [one]);
  });
  if (claims.length) showNote("Checking the answer");
  const judgements = await checkClaims(claims, { signal, onNote: showNote });
  return evidence.map((one) => {
    const { verdict = "quoted", reason = "", lostScope = null } = judgements[reworded.indexOf(one)] ?? {};
    if (verdict === "unchecked") warn(`A sentence is unchecked. ${reason}`);
    if ((isBorneOut(verdict) || verdict === "unchecked") && !lostScope) return { ...one, verdict };
    return { ...one, fact: { ...one.fact, statement: one.fact.quote }, verdict: "quoted" };
  });
}

/** Whether the answer has only some of a procedure's steps. */
function lacksSteps(evidence: Evidence[]): boolean {
  const quoted = evidence.flatMap(unitsOf);
  return evidence.some((one) => {
    const procedure = unitsOf(one).find(({ kind }) => kind === "step")?.procedure;
    return one.passage.units.some((unit) => unit.procedure === procedure && !quoted.includes(unit));
  });
}

/** A short cited answer, or a refusal with the nearest sections. It stores nothing. */
export async function answerQuestion(expert: Answerer, caller: Step, question: string): Promise<Answer> {
  const warnings = new Set<string>();
  const step = { ...caller, warn: (message: string) => void warnings.add(message) };
  const asked = { id: "", text: question, queries: [question], words: ANSWER_WORDS };

  step.showNote("Searching the library");
  const { passages } = await findPassages(expert, step, asked);
  step.showNote("Reading the passages");
  const evidence = (await findFacts(expert, step, asked, passages)).flatMap((fact) =>
    passages.filter(({ id }) => id === fact.passageId).map((passage) => ({ fact, passage })),
  );
  const all = await checked(evidence, step);
  const kept = all.filter((_, at) => lengthOf(all.slice(0, at + 1)) <= ANSWER_WORDS);
  if (kept.length < all.length || lacksSteps(kept)) step.warn(CUT_SHORT);

  const scopes = scopesOf(kept);
  return {
    question,
    answered: kept.length > 0,
    answer: plainAnswer(kept),
    sentences: kept.map((one, at) => ({
      text: one.fact.statement,
      scope: scopes[at] ?? null,
      verdict: one.verdict,
      evidence: [quotationOf(one)],
    })),
    disagreements: await disagreementsWith(kept, step),
    nearest: kept.length ? [] : await nearestSections(question, passages),
    warnings: [...warnings],
    ...expert.about,
  };
}
