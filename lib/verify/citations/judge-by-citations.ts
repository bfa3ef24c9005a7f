import type { Check } from "#lib/checking/check-claims";
import { claimOf } from "#lib/domain/checking/claim";
import type { Statement } from "#lib/domain/checking/statement";
import { type Judged, judgeBySearch, type Library, stands, UNCOVERED } from "../judge-by-search";
import type { LookedUp } from "./published-quote";

/** Null: it claims nothing. An `edited` statement only inherited its citations, so it may also rest on something else. */
export async function judgeByCitations(
  statement: Statement,
  { cited, edited }: { cited: LookedUp[]; edited?: boolean },
  sources: Library,
  check: Check,
): Promise<Judged | null> {
  const evidence = cited.flatMap((one) => one.evidence);
  // One word, such as the "Source:" under a code block, only carries its citation.
  if (evidence.length && /^\p{L}+[:：]$/u.test(statement.text)) return null;
  const judgement = evidence.length
    ? await check(claimOf(statement, evidence, sources.names))
    : { ...UNCOVERED, reason: "Nothing that it cites is left." };
  if (!edited || stands({ judgement, evidence })) return { judgement, evidence };
  const found = await judgeBySearch(statement, sources, check);
  return stands(found) || (found && !evidence.length) ? found : { judgement, evidence };
}
