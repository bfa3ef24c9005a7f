import type { ReactNode } from "react";
import { DisagreementNotice } from "#components/disagreements/sentence-notice";
import type { Tone } from "#components/ui/chip";
import { Notice } from "#components/ui/notice";
import { isFlagged, type Verdict } from "#lib/domain/checking/verdict";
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
  if (standing === "rejected") return "Rejected";
  if (standing === "stale" || worst === "stale") return "Source changed";
  if (worst === "conflict") return "Sources disagree";
  if (worst === "scope") return "Scope left out";
  if (worst === "heading") return "Heading not supported";
  return VERDICT_LOOKS[finding?.verdict ?? "unchecked"].name;
}

function AtIssue({ label, words }: { label: string; words: string[] }): ReactNode {
  if (words.length === 0) return null;
  return (
    <p className="mt-1">
      <span className="text-muted">{label}: </span>
      {words.map((text) => (
        <mark key={text} dir="auto" className="me-1 box-decoration-clone px-0.5 font-serif">
          {text}
        </mark>
      ))}
    </p>
  );
}

/** What the checker made of a sentence. */
export function Findings({ row }: { row: AuditRow }): ReactNode {
  const { finding, stale, concerns, result } = row;
  const { name, tone } = VERDICT_LOOKS[finding?.verdict ?? "unchecked"];
  // Its page is held to contradictions alone.
  const unflagged = concerns.length === 0 && isFlagged(finding);
  const verdict = (
    <Notice
      tone={(stale.length > 0 && tone === "good") || finding?.cleared || unflagged ? "neutral" : tone}
      title={stale.length > 0 ? `${name}, by the old wording` : name}
    >
      {finding?.reason ?? "It has no verdict yet."}
      <AtIssue label="Sentence" words={finding?.atIssue?.said ?? []} />
      <AtIssue label="Source" words={finding?.atIssue?.source ?? []} />
    </Notice>
  );
  return (
    <div className="space-y-2">
      {stale.map((citation) => (
        <StaleWording key={citation.factId} citation={citation} />
      ))}
      {result?.flags.map(
        ({ kind, reason }) =>
          kind === "stale" && (
            <Notice key={reason} tone="warn" title="Source changed">
              {reason}
            </Notice>
          ),
      )}
      {concerns.includes("conflict") && <DisagreementNotice row={row} />}
      {finding?.cleared && (
        <Notice tone="info" title="Cleared by the language model">
          {finding.cleared}
        </Notice>
      )}
      {finding?.heading && (
        <Notice tone={finding.cleared ? "neutral" : "warn"} title="Heading not supported">
          {finding.heading}
        </Notice>
      )}
      {finding?.lostScope && (
        <Notice tone={finding.cleared ? "neutral" : "warn"} title="Scope left out">
          {finding.lostScope}
        </Notice>
      )}
      {verdict}
      {finding?.notes?.map((note) => (
        <p key={note} className="text-muted text-xs">
          Note: {note}
        </p>
      ))}
    </div>
  );
}
