import type { ReactNode } from "react";
import { flagName } from "#components/audit/verdict";
import { type AuditRow, needsALook } from "#lib/domain/review/audit-rows";

// The line's style differs as well as its colour.
const LINES = {
  stale: "underline decoration-warn decoration-dashed decoration-[1.5px]",
  rejected: "line-through decoration-bad decoration-[1.5px]",
  flagged: "underline decoration-warn decoration-dotted decoration-2",
  accepted: "",
  sound: "",
};

type Props = { row: AuditRow | undefined; cell: number; selected: boolean; className?: string; children: ReactNode };

/** A sentence's words, marked by its standing. One that is still waiting for its verdict is left plain. */
export function SentenceMark({ row, cell, selected, className = "", children }: Props): ReactNode {
  if (!row) return children;
  const marked = needsALook(row) && (row.finding !== undefined || row.standing !== "flagged");
  return (
    <span
      data-sentence={row.sentence.id}
      data-standing={row.standing}
      aria-current={selected || undefined}
      className={`scroll-my-24 rounded-xs box-decoration-clone underline-offset-[0.3em] aria-[current]:bg-mark max-lg:scroll-mb-[68dvh] print:bg-transparent! print:no-underline ${marked ? LINES[row.standing] : ""} ${className}`}
    >
      {marked && cell === 0 && <span className="sr-only select-none print:hidden">({flagName(row)}) </span>}
      {children}
    </span>
  );
}

/** Brings a sentence into view, clear of the panel that a narrow screen lays over the article. */
export function revealSentence(sentenceId: string): void {
  document.querySelector(`[data-sentence="${CSS.escape(sentenceId)}"]`)?.scrollIntoView({ block: "nearest" });
}
