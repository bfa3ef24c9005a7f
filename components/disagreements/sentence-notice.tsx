import type { ReactNode } from "react";
import { ButtonLink } from "#components/ui/button";
import { Notice } from "#components/ui/notice";
import { Time } from "#components/ui/time";
import type { AuditRow } from "#lib/domain/review/audit-rows";

const OUTCOMES = {
  cited: { tone: "good", words: "the cited source is right" },
  other: { tone: "bad", words: "the other source is right, so this sentence must change" },
  both: { tone: "good", words: "both are right" },
} as const;

export function DisagreementNotice({ row: { finding, disagreement } }: { row: AuditRow }): ReactNode {
  const other = finding?.others.find(({ kind }) => kind === "conflict");
  const settlement = disagreement?.settlement;
  const link = disagreement && (
    <ButtonLink size="small" href={disagreement.href} prefetch={false}>
      {settlement ? "See the disagreement" : "Settle it"}
    </ButtonLink>
  );
  return (
    <Notice tone={settlement ? OUTCOMES[settlement.right].tone : "warn"} title="Sources disagree" actions={link}>
      {other && `${other.title} says: “${other.quote}”`}
      {settlement && (
        <p className="mt-1">
          <strong className="font-semibold">Settled: {OUTCOMES[settlement.right].words}.</strong>{" "}
          {settlement.note && <bdi>“{settlement.note}” </bdi>}
          <bdi>{settlement.name}</bdi>, <Time at={settlement.at} />
        </p>
      )}
    </Notice>
  );
}
