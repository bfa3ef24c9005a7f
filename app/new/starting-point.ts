import { findAnswer } from "#db/answers/answers";
import { briefFor } from "#lib/domain/gaps/gap";
import type { Brief } from "#lib/domain/run/brief";
import { gapReport, gapWith } from "#lib/gaps/report";

type Start = { brief: Pick<Brief, "topic" | "purpose" | "collectionIds">; isGap: boolean };

/** What an answer or a gap fills into a new brief. */
export async function startingPoint(
  query: Partial<Record<"collection" | "answer" | "gap", string>>,
): Promise<Start | null> {
  const answer = query.answer && (await findAnswer(String(query.answer)));
  if (answer) {
    const { question, collectionId, answered } = answer;
    return {
      brief: { ...briefFor(question, answered ? [] : [question]), collectionIds: [collectionId] },
      isGap: !answered,
    };
  }
  const collectionId = String(query.collection);
  const gap = query.gap && gapWith(await gapReport(collectionId), String(query.gap));
  if (!gap) return null;
  const questions = gap.questions.map(({ text }) => text);
  return { brief: { ...briefFor(gap.subject, questions), collectionIds: [collectionId] }, isGap: true };
}
