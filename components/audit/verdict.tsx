import type { ReactNode } from "react";
import type { Tone } from "#components/ui/chip";
import { Notice } from "#components/ui/notice";
import type { Verdict } from "#lib/domain/checking/verdict";
import type { AuditRow } from "#lib/domain/review/audit-rows";
import { StaleWording } from "./stale-wording";

export const VERDICT_LOOKS: Record<Verdict, { name: string; tone: Tone }> = {
  contradicted: { name: "Contradicted", tone: "bad" },
  unsupported: { name: "Not supported", tone: "bad" },
  uncited: { name: "Uncited", tone: "warn" },
  partial: { name: "Partly supported", tone: "warn" },
  unchecked: { name: "Unchecked", tone: "neutral" },
  supported: { name: "Supported", tone: "good" },
  quoted: { name: "Quoted", tone: "good" },
};

/** The worst that can be said of a sentence, in a word or two. */
export function flagName({ standing, concerns: [worst], finding }: AuditRow): string {
  if (standing === "stale") return "Source changed";
  if (standing === "rejected") return "Rejected";
  if (worst === "conflict") return "Sources disagree";
  if (worst === "scope") return "Scope left out";
  return VERDICT_LOOKS[finding?.verdict ?? "unchecked"].name;
}

/** What the checker made of a sentence. */
export function Findings({ row: { finding, stale, concerns } }: { row: AuditRow }): ReactNode {
  const { name, tone } = VERDICT_LOOKS[finding?.verdict ?? "unchecked"];
  const verdict = (
    <Notice
      tone={stale.length > 0 && tone === "good" ? "neutral" : tone}
      title={stale.length > 0 ? `${name}, by the old wording` : name}
    >
      {finding?.reason ?? "It has no verdict yet."}
    </Notice>
  );
  return (
    <div className="space-y-2">
      {stale.map((citation) => (
        <StaleWording key={citation.factId} citation={citation} />
      ))}
      {concerns.includes("conflict") && (
        <Notice tone="warn" title="Sources disagree">
          {finding?.others
            .filter(({ kind }) => kind === "conflict")
            .slice(0, 1)
            .map(({ title, quote }) => `${title} says: “${quote}”`)}
        </Notice>
      )}
      {finding?.lostScope && (
        <Notice tone="warn" title="Scope left out">
          {finding.lostScope}
        </Notice>
      )}
      {verdict}
    </div>
  );
}
