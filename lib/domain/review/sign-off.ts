import type { Section } from "#lib/domain/article/body";
import { plural } from "#lib/domain/text/plural";
import { type AuditRow, needsALook, type Standing } from "./audit-rows";
import type { Review } from "./review";

export const sectionName = ({ heading }: Pick<Section, "heading">): string => heading ?? "Lead";

/**
 * For each section in which this member has not yet accepted a sentence by hand, the sentences that would count.
 * An uncited one has no passage to be checked against, so it counts only where the section cites nothing.
 */
function uncheckedSections(rows: AuditRow[], memberId: string): AuditRow[][] {
  return [...new Set(rows.map(({ section }) => section))]
    .map((section) => {
      const own = rows.filter((row) => row.section === section);
      const cited = own.filter(({ sentence }) => sentence.factIds.length > 0);
      return cited.length > 0 ? cited : own;
    })
    .filter(
      (own) =>
        !own.some(
          ({ decision }) => decision?.choice === "accepted" && !decision.bulk && decision.memberId === memberId,
        ),
    );
}

const weakest = (rows: AuditRow[]) =>
  rows.toSorted((a, b) => (a.finding?.score ?? 0) - (b.finding?.score ?? 0)).slice(0, 1);

/** What stands between this member and a sign-off, each with a sentence to start from. */
export function signOffBlockers(rows: AuditRow[], memberId: string): { text: string; sentenceId?: string }[] {
  if (rows.length === 0) return [{ text: "The article has no sentences." }];
  const count = (standing: Standing, one: string, many: string) => {
    const found = rows.filter((row) => row.standing === standing);
    return found
      .slice(0, 1)
      .map(({ sentence }) => ({ text: plural(found.length, one, many), sentenceId: sentence.id }));
  };
  return [
    ...count("stale", "sentence rests on a source that has changed.", "sentences rest on sources that have changed."),
    ...count("rejected", "sentence is rejected.", "sentences are rejected."),
    ...count("flagged", "flagged sentence is not accepted.", "flagged sentences are not accepted."),
    ...uncheckedSections(rows, memberId)
      .flatMap(weakest)
      .map(({ sentence, section }) => ({
        text: `Check one sentence of ${section.heading ? `“${section.heading}”` : "the lead"} against its passage, and accept it.`,
        sentenceId: sentence.id,
      })),
  ];
}

/** Why a sentence is on a member's list. */
export type QueueReason = "flagged" | "suggestion" | "changed" | "spot-check";

/** The sentences that this member should look at, by id. A second pass has only what changed. */
export function reviewQueue(rows: AuditRow[], review: Review, memberId: string): Map<string, QueueReason> {
  const list = new Map<string, QueueReason>();
  for (const row of rows) {
    const { id } = row.sentence;
    const suggested = review.comments.some(
      ({ sentenceId, suggestion, at }) => sentenceId === id && suggestion && at > (row.decision?.at ?? 0),
    );
    if (needsALook(row)) list.set(id, "flagged");
    else if (suggested) list.set(id, "suggestion");
    else if (row.changed) list.set(id, "changed");
  }
  if (review.state === "signed") return list;
  for (const own of uncheckedSections(rows, memberId)) {
    if (own.some(({ sentence }) => list.has(sentence.id))) continue;
    for (const { sentence } of weakest(own)) list.set(sentence.id, "spot-check");
  }
  return list;
}
