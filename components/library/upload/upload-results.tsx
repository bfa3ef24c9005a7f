import Link from "next/link";
import { type ReactNode, useState } from "react";
import { Button } from "#components/ui/button";
import { Chip, type Tone } from "#components/ui/chip";
import { ADD_STATUSES, type AddStatus } from "#lib/domain/library/library";
import type { Row } from "./use-upload";

const LOOKS: Record<AddStatus, { tone: Tone; done: string; planned: string }> = {
  conflict: { tone: "warn", done: "Name taken", planned: "Name taken" },
  refused: { tone: "bad", done: "Refused", planned: "Refused" },
  changed: { tone: "info", done: "New version", planned: "Changed" },
  gone: { tone: "warn", done: "Removed", planned: "Gone" },
  added: { tone: "good", done: "Added", planned: "New" },
  skipped: { tone: "neutral", done: "Skipped", planned: "Skipped" },
  unchanged: { tone: "neutral", done: "Unchanged", planned: "Unchanged" },
};
const AT_FIRST = 8;
const MORE = 200;

type Props = { rows: Row[]; planned?: boolean; actions?: (row: Row) => ReactNode };

/** A result a file, those that need attention first. */
export function UploadResults({ rows, planned, actions }: Props): ReactNode {
  const [shown, setShown] = useState(AT_FIRST);
  const sorted = ADD_STATUSES.flatMap((wanted) => rows.filter(({ status }) => status === wanted));
  return (
    <>
      <ul aria-label="Results" className="mt-3">
        {sorted.slice(0, shown).map((row) => (
          <li
            key={`${row.picked?.folder}/${row.origin}/${row.status}`}
            className="flex flex-wrap items-baseline gap-x-3 gap-y-1 border-t py-2"
          >
            <Chip tone={LOOKS[row.status].tone} className="w-24 text-center">
              {LOOKS[row.status][planned ? "planned" : "done"]}
            </Chip>
            <div className="wrap-anywhere min-w-0 flex-1 basis-40">
              {row.documentId && !planned && row.status !== "conflict" ? (
                <Link href={`/library/documents/${row.documentId}`} prefetch={false} className="link">
                  {row.origin}
                </Link>
              ) : (
                row.origin
              )}
              {(row.message || row.status === "skipped") && (
                <p className="text-muted text-xs">{row.message ?? "Not a document."}</p>
              )}
            </div>
            {actions?.(row)}
          </li>
        ))}
      </ul>
      {sorted.length > shown && (
        <Button size="small" onClick={() => setShown(shown + MORE)}>
          Show more ({(sorted.length - shown).toLocaleString("en")})
        </Button>
      )}
    </>
  );
}
