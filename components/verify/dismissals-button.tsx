"use client";

import { type ReactNode, useState } from "react";
import { Button, buttonClass } from "#components/ui/button";
import { Dialog } from "#components/ui/dialog";
import { plural } from "#lib/domain/text/plural";

/** `file` is the name that the gate looks for. Without `pageId` it downloads the dismissals of all pages. */
type Props = { count: number; file: string; pageId?: string };

export function DismissalsButton({ count, file, pageId }: Props): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button size="small" onClick={() => setOpen(true)}>
        Dismissals for CI
      </Button>
      <Dialog open={open} onClose={() => setOpen(false)} title={`Download ${plural(count, "dismissal")}`}>
        <div className="space-y-3">
          <p>
            With this file in the pages’ repository, <code>stormdesk verify</code> passes the flags that were accepted
            here.
          </p>
          <p className="text-muted">
            Commit it at the top as <code className="whitespace-nowrap text-ink">{file}</code>, with the first dot,
            which a browser drops. If that file is there already, merge the two.
          </p>
          <a
            href={`/api/verify/dismissals${pageId ? `?page=${pageId}` : ""}`}
            className={buttonClass({ variant: "primary" })}
          >
            Download
          </a>
        </div>
      </Dialog>
    </>
  );
}
