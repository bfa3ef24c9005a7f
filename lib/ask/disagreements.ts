import { settlementsOf } from "#db/disagreements/settlements";
import { disagreementOf } from "#lib/checking/disagreement";
import { candidateFinder } from "#lib/disagreements/candidates";
import { type Answer, quotationOf } from "#lib/domain/ask/answer";
import { inQuotes } from "#lib/domain/checking/verdict";
import { isProblem } from "#lib/domain/problem";
import { type Evidence, evidenceAt, unitsOf } from "#lib/domain/run/research";
import { collectionNames } from "#lib/library/collection-names";
import type { Step } from "#lib/storm/writers/writer";
import { dismissalKey } from "#lib/verify/dismissals";

const MOST_SHOWN = 3;

/** What other documents say against an answer's quotes, less what a person has settled in the answer's favour. */
export async function disagreementsWith(
  cited: Evidence[],
  { signal, showNote, warn }: Step,
): Promise<Answer["disagreements"]> {
  const collectionId = cited[0]?.passage.document.collectionId;
  if (!collectionId) return [];
  const names = await collectionNames([collectionId]);
  const settled = new Map((await settlementsOf(collectionId)).map(({ key, rightKey }) => [key, rightKey]));
  const sentences = cited.flatMap((one) => unitsOf(one).map((unit) => evidenceAt(one.passage, unit)));
  const found = new Map<string, Answer["disagreements"][number]>();

  for await (const [ours, theirs] of candidateFinder(collectionId, names.common, signal)(sentences)) {
    const key = dismissalKey([ours, theirs]);
    const right = settled.get(key);
    if (found.has(key) || right === null || right === dismissalKey([ours])) continue;
    showNote("Comparing with other documents");
    const [title, rival] = [ours, theirs].map(({ passage }) => inQuotes(passage.document.title));
    try {
      if (!(await disagreementOf(ours, theirs, { names, signal }))) continue;
    } catch (error) {
      if (!isProblem(error, "unavailable")) throw error;
      warn(`${rival} may say otherwise, but the two could not be compared. ${error.message}`);
      continue;
    }
    const verdict = right ? ` A reviewer has found ${rival} to be right.` : "";
    found.set(key, { reason: `${title} and ${rival} disagree.${verdict}`, evidence: [ours, theirs].map(quotationOf) });
    if (found.size === MOST_SHOWN) break;
  }
  return [...found.values()];
}
