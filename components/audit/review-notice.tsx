import type { ReactNode } from "react";
import { ButtonLink } from "#components/ui/button";
import { Notice } from "#components/ui/notice";
import { Time } from "#components/ui/time";
import type { Audit } from "#lib/domain/review/audit-rows";
import { plural } from "#lib/domain/text/plural";

type Props = { audit: Pick<Audit, "review" | "stale" | "signOff">; auditHref?: string };

/** The sign-off and whether it still holds, changed sources, and the note that the article was handed over with. */
export function ReviewNotice({ audit: { review, stale, signOff }, auditHref }: Props): ReactNode {
  const { state } = review;
  const staleCount = new Set(stale.map(({ sentenceId }) => sentenceId)).size;
  const why = signOff?.outOfDate;
  const handover = review.handovers.at(-1);
  const toAudit = auditHref && (
    <ButtonLink href={auditHref} size="small" className="print:hidden">
      See which
    </ButtonLink>
  );
  return (
    <>
      {signOff && (
        <Notice tone={why ? "warn" : "good"} title={why && "The sign-off is out of date"}>
          <bdi>{signOff.name}</bdi> signed revision {signOff.revision} on <Time at={signOff.at} />
          {why ? `, but ${why}.` : "."}
        </Notice>
      )}
      {staleCount > 0 && (
        <Notice tone="warn" actions={toAudit}>
          {plural(staleCount, "sentence rests", "sentences rest")} on words that have changed in the source.
        </Notice>
      )}
      {handover && (state === "returned" || (state === "in-review" && handover.note)) && (
        <Notice
          tone={state === "returned" ? "warn" : "info"}
          title={`${state === "returned" ? "Returned for changes" : "Sent for review"} by ${handover.name}`}
          className="whitespace-pre-line print:hidden"
        >
          {handover.note}
        </Notice>
      )}
    </>
  );
}
