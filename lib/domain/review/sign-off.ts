import type { Section } from "#lib/domain/article/body";
import { plural } from "#lib/domain/text/plural";
import { type AuditRow, needsALook } from "./audit-rows";
import { notesOn, type Review } from "./review";

export const sectionName = ({ heading }: Pick<Section, "heading">): string => heading ?? "Lead";

const readBy = ({ decision }: AuditRow, memberId: string) =>
  decision?.choice === "accepted" && !decision.bulk && decision.memberId === memberId;

/** Changed since an earlier pass, and not accepted since by this member. The writer's acceptance is not the signer's. */
function isUnread(row: AuditRow, memberId: string): boolean {
  return !!row.change && !(readBy(row, memberId) && (row.decision?.revision ?? 0) > row.change.since);
}

/** Whether a rejected sentence has been reworded, or someone else has written about it, since. */
export function isAnswered({ decision, sentence }: AuditRow, review: Review): boolean {
  if (decision?.choice !== "rejected") return false;
  const replied = notesOn(review, sentence.id).some(({ name, at }) => name !== decision.name && at >= decision.at);
  return replied || decision.carried !== null;
}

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
    .filter((own) => !own.some((row) => readBy(row, memberId)));
}

/** A section's weakest sentence. One that repeats the lead comes last, or the reviewer would check it twice. */
function spotCheck(own: AuditRow[], rows: AuditRow[]): AuditRow[] {
  const lead = new Set(rows.filter(({ section }) => !section.heading).map(({ sentence }) => sentence.text));
  const repeats = ({ sentence }: AuditRow) => Number(lead.has(sentence.text));
  return own
    .toSorted((a, b) => repeats(a) - repeats(b) || (a.finding?.score ?? 0) - (b.finding?.score ?? 0))
    .slice(0, 1);
}

type Blocker = { text: string; sentenceId?: string };

/** A verdict that is still to come could raise a flag, so no acceptance makes up for it. */
function unfinishedChecks(rows: AuditRow[], { checks }: Review): Blocker[] {
  if (checks.underway) return [{ text: "This revision is still being checked. You can sign as soon as that ends." }];
  const unfinished = checks.stopped || rows.some(({ finding }) => !finding);
  return unfinished ? [{ text: "This revision has not been checked to the end. Choose Check now." }] : [];
}

/** What stands between this member and a sign-off, each with a sentence to start from. */
export function signOffBlockers(rows: AuditRow[], review: Review, memberId: string): Blocker[] {
  if (rows.length === 0) return [{ text: "It has no sentence that claims anything." }];
  const count = (found: AuditRow[], one: string, many: string) =>
    found.slice(0, 1).map(({ sentence }) => ({ text: plural(found.length, one, many), sentenceId: sentence.id }));
  const standing = (wanted: AuditRow["standing"]) => rows.filter((row) => row.standing === wanted);
  const unread = rows.filter((row) => !needsALook(row) && isUnread(row, memberId));
  return [
    ...unfinishedChecks(rows, review),
    ...count(
      standing("stale"),
      "sentence rests on a source that has changed.",
      "sentences rest on sources that have changed.",
    ),
    ...count(standing("rejected"), "sentence is rejected.", "sentences are rejected."),
    ...count(standing("flagged"), "flagged sentence is not accepted.", "flagged sentences are not accepted."),
    ...count(unread, "changed sentence waits for you to read it.", "changed sentences wait for you to read them."),
    ...uncheckedSections(rows, memberId)
      .flatMap((own) => spotCheck(own, rows))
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
    else if (review.state !== "signed" && isUnread(row, memberId)) list.set(id, "changed");
  }
  if (review.state === "signed") return list;
  for (const own of uncheckedSections(rows, memberId)) {
    if (own.some(({ sentence }) => list.has(sentence.id))) continue;
    for (const { sentence } of spotCheck(own, rows)) list.set(sentence.id, "spot-check");
  }
  return list;
}
