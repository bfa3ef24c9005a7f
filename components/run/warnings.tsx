import type { ReactNode } from "react";
import { Notice } from "#components/ui/notice";
import { plural } from "#lib/domain/plural";

export function Warnings({ warnings }: { warnings: string[] }): ReactNode {
  if (!warnings.length) return null;
  return (
    <Notice tone="warn" title={plural(warnings.length, "warning")}>
      <ul className="mt-1 space-y-2">
        {warnings.map((warning) => (
          <li key={warning}>{warning}</li>
        ))}
      </ul>
    </Notice>
  );
}
