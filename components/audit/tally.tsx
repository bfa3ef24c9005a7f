import type { ReactNode } from "react";
import { type AuditRow, needsALook } from "#lib/domain/review/audit-rows";
import { plural } from "#lib/domain/text/plural";

/** How far the review has come, as a bar and in words. */
export function Tally({ rows, inline }: { rows: AuditRow[]; inline?: boolean }): ReactNode {
  const accepted = rows.filter(({ standing }) => standing === "accepted").length;
  const rejected = rows.filter(({ standing }) => standing === "rejected").length;
  const waiting = rows.filter(({ standing, finding }) => standing === "flagged" && !finding).length;
  const flagged = rows.filter(needsALook).length - rejected - waiting;
  const shares = [
    { colour: "bg-good", count: accepted },
    { colour: "bg-good/25", count: rows.length - accepted - rejected - waiting - flagged },
    { colour: "bg-line", count: waiting },
    { colour: "bg-[#d99a26]", count: flagged },
    { colour: "bg-bad", count: rejected },
  ];
  const words = [
    plural(rows.length, "sentence"),
    accepted > 0 && `${accepted} accepted`,
    flagged > 0 && plural(flagged, "needs a look", "need a look"),
    rejected > 0 && `${rejected} rejected`,
    waiting > 0 && `${waiting} unchecked`,
    flagged + rejected + waiting + accepted === 0 && "none flagged",
  ];
  return (
    <div className={inline ? "me-2 flex items-center gap-4 max-xl:me-auto max-sm:w-full" : "space-y-2"}>
      <div
        aria-hidden
        className={`flex h-2 gap-px overflow-hidden rounded-full ${inline ? "w-24 shrink-0 xl:max-[90rem]:hidden 2xl:w-48" : ""}`}
      >
        {shares.map(
          ({ colour, count }) => count > 0 && <span key={colour} className={colour} style={{ flexGrow: count }} />,
        )}
      </div>
      <p className="text-muted text-xs">{words.filter(Boolean).join(" · ")}</p>
    </div>
  );
}
