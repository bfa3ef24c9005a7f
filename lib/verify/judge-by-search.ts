import type { Check, Judgement } from "#lib/checking/check-claims";
import { claimOf } from "#lib/domain/checking/claim";
import type { SourceNames } from "#lib/domain/checking/source-names";
import type { Statement } from "#lib/domain/checking/statement";
import { isBorneOut } from "#lib/domain/checking/verdict";
import type { Evidence } from "#lib/domain/run/research";
import { hitsFor, matchesAmong, type Sources } from "./found-evidence";
import { candidatesOf, inReadingOrder } from "./joined-evidence";
import { claimsNothing, isSignpost } from "./no-claim";

/** What a page is verified against. */
export type Library = Sources & { names: SourceNames };
/** `likeness`, from 0 to 1, is how surely the evidence speaks of the same thing as the statement. */
export type Judged = { judgement: Judgement; evidence: Evidence[]; likeness?: number };

/** A source that is less close than this speaks of something else, and so contradicts nothing. */
const SAME_SUBJECT = 0.55;
export const UNCOVERED: Judgement = {
  verdict: "unsupported",
  score: 0,
  reason: "No source covers it.",
  lostScope: null,
};

/** A statement stands if any source bears it out. If none does, the closest one says why not. Null: it claims nothing. */
export async function judgeBySearch(statement: Statement, sources: Library, check: Check): Promise<Judged | null> {
  if (claimsNothing(statement.text)) return null;
  const matches = await matchesAmong(statement, await hitsFor(statement, sources, "best"));
  const judged: Judged[] = [];
  for (const [index, candidate] of candidatesOf(statement, matches).entries()) {
    const evidence = inReadingOrder(candidate.map((match) => match.evidence));
    const judgement = await check(claimOf(statement, evidence, sources.names), { glance: index > 0 });
    if (isBorneOut(judgement.verdict) && !judgement.lostScope) return { judgement, evidence };
    judged.push({ judgement, evidence });
  }
  const closeness = matches[0]?.closeness ?? 0;
  if (await isSignpost(statement.text, closeness)) return null;
  const closest = judged.find(({ judgement }) => isBorneOut(judgement.verdict)) ?? judged[0];
  const verdict = closest?.judgement.verdict ?? "unsupported";
  const isTelling = closeness >= SAME_SUBJECT || verdict === "unchecked" || isBorneOut(verdict);
  return closest && isTelling ? { ...closest, likeness: closeness } : { judgement: UNCOVERED, evidence: [] };
}
