import { lengthOf } from "#lib/domain/ask/wording";
import { newId } from "#lib/domain/ids";
import type { Passage } from "#lib/domain/library/document";
import { type Evidence, type Fact, scopeOf, unitsOf } from "#lib/domain/run/research";
import type { RunContext } from "../context";
import type { FactDraft } from "../writers/writer";

function makeEvidence(
  questionId: string,
  passage: Passage,
  { start, end }: { start: number; end: number },
  statement = "",
): Evidence {
  const quote = passage.text.slice(start, end);
  const fact = {
    id: newId(),
    questionId,
    passageId: passage.id,
    statement: statement.trim() || quote,
    quote,
    start,
    end,
  };
  return { fact, passage };
}

/** Replaces the facts that quote a numbered step by its whole procedure, a fact for each unit. */
function withWholeProcedures(questionId: string, evidence: Evidence[]): Evidence[] {
  const added = new Set<string>();
  return evidence.flatMap((one) => {
    const procedure = unitsOf(one).find((unit) => unit.procedure !== null)?.procedure;
    if (procedure === undefined) return [one];
    const key = `${one.passage.id}/${procedure}`;
    if (added.has(key)) return [];
    added.add(key);
    return one.passage.units
      .filter((unit) => unit.procedure === procedure)
      .map((unit) => makeEvidence(questionId, one.passage, unit));
  });
}

/**
 * Turns an answer into facts whose quotes are exact, and whose statements say no more than their quotes. With
 * `words`, procedures are brought in only if the answer then stays within that length.
 */
export async function makeFacts(
  run: Pick<RunContext, "check">,
  questionId: string,
  drafts: FactDraft[],
  passages: Passage[],
  words?: number,
): Promise<Fact[]> {
  const quoted = drafts.flatMap((draft) => {
    const passage = passages.find(({ id }) => id === draft.passageId);
    const one = passage && makeEvidence(questionId, passage, draft, draft.statement);
    return one && /[\p{L}\p{N}]/u.test(one.fact.quote) ? [one] : [];
  });
  const whole = withWholeProcedures(questionId, quoted);
  const evidence = words && lengthOf(whole) > words ? quoted : whole;

  const reworded = evidence.filter(({ fact }) => fact.statement !== fact.quote);
  const findings = await run.check(
    reworded.map((one) => ({ claim: one.fact.statement, evidence: [...scopeOf(one), one.fact.quote].join("\n") })),
  );
  const failed = new Set(
    reworded.filter((_, index) => ["partial", "unsupported", "contradicted"].includes(findings[index]?.verdict ?? "")),
  );

  const facts = evidence.map((one) => (failed.has(one) ? { ...one.fact, statement: one.fact.quote } : one.fact));
  return [...new Map(facts.map((fact) => [`${fact.passageId}/${fact.start}/${fact.statement}`, fact])).values()];
}
