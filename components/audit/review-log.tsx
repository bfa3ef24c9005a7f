import type { ReactNode } from "react";
import { Appendix } from "#components/article/appendix";
import { buttonClass } from "#components/ui/button";
import { Time } from "#components/ui/time";
import type { Audit } from "#lib/domain/review/audit-rows";
import type { ReviewState } from "#lib/domain/review/review";

const MOVES: Record<ReviewState, string> = {
  draft: "withdrew",
  "in-review": "opened the review of",
  returned: "returned",
  signed: "signed",
};

/** Every handover and note, those on sentences that have since been changed included. */
export function ReviewLog({ csvHref, audit: { review } }: { csvHref?: string; audit: Audit }): ReactNode {
  const entries = [
    ...review.handovers.map((move) => ({
      ...move,
      id: `${move.at}/${move.state}`,
      did: MOVES[move.state],
      about: null,
    })),
    ...review.comments.map((comment) => ({
      ...comment,
      did: comment.suggestion ? "suggested wording for" : "commented on",
      about: comment.sentence,
      note: comment.suggestion?.map(({ text }) => text).join(" ") ?? comment.text,
    })),
  ].toSorted((a, b) => b.at - a.at);
  const download = csvHref && (
    <a href={csvHref} className={buttonClass({ size: "small" })}>
      Download the audit as CSV
    </a>
  );
  return (
    <Appendix
      entry={{ anchor: "record", label: "Review record" }}
      hint={entries.length > 0 ? "Newest first." : "Nobody has reviewed it yet."}
      aside={download}
    >
      <ul className="space-y-3">
        {entries.map(({ id, name, did, revision, at, about, note }) => (
          <li key={id}>
            <p className="text-muted">
              <bdi className="font-medium text-ink">{name}</bdi> {did} revision {revision} · <Time at={at} />
            </p>
            {about && (
              <blockquote dir="auto" className="my-1 border-s-2 ps-3 font-serif text-muted">
                {about}
              </blockquote>
            )}
            <p dir="auto" className="whitespace-pre-line">
              {note}
            </p>
          </li>
        ))}
      </ul>
    </Appendix>
  );
}
