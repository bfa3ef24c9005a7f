import type { ReactNode } from "react";
import { Notice } from "#components/ui/notice";
import { plural } from "#lib/domain/text/plural";

const SHOWN = 2;

/** What went less than well when the article was first written. */
export function Warnings({ warnings }: { warnings: string[] }): ReactNode {
  const lines = [...new Set(warnings)].map((warning) => (
    <p key={warning} dir="auto" className="py-0.5">
      {warning}
    </p>
  ));
  if (lines.length === 0) return null;
  return (
    <Notice tone="warn" className="print:hidden">
      {lines.slice(0, SHOWN)}
      {lines.length > SHOWN && (
        <details>
          <summary className="py-0.5 font-medium">{plural(lines.length - SHOWN, "more warning")}</summary>
          {lines.slice(SHOWN)}
        </details>
      )}
    </Notice>
  );
}
