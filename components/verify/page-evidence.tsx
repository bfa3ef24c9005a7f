import type { ReactNode } from "react";
import { PlacedQuote } from "#components/article/evidence-trail";
import { Eyebrow } from "#components/ui/card";
import type { AuditRow } from "#lib/domain/review/audit-rows";
import type { Evidence } from "#lib/domain/run/research";
import { placeOnPage } from "#lib/domain/verification/verified-page";

type Props = { name: string; row: AuditRow; evidence: Evidence[] };

/** Both sides of a verdict, each with the place where it stands. */
export function PageEvidence({ name, row, evidence }: Props): ReactNode {
  return (
    <>
      <section className="space-y-1 border-s-2 ps-3.5">
        <Eyebrow as="h3">The page says</Eyebrow>
        <p className="text-muted text-xs leading-5">
          <bdi>{placeOnPage(name, row)}</bdi>
        </p>
        <blockquote dir="auto" className="font-serif text-base">
          {row.sentence.text}
        </blockquote>
      </section>
      {evidence.map(({ fact, passage }) => (
        <section key={fact.id} className="persona-0 space-y-1 border-accent border-s-2 ps-3.5">
          <Eyebrow as="h3">The source says</Eyebrow>
          <PlacedQuote fact={fact} passage={passage} />
        </section>
      ))}
      {row.standing === "flagged" && (
        <p className="text-muted text-xs">
          Accept dismisses the flag until this sentence or its evidence changes. Reject says that the page must change.
        </p>
      )}
    </>
  );
}
