"use client";

import { type ReactNode, useState } from "react";
import { z } from "zod";
import { useKept } from "#components/kept/use-kept";
import { Button, buttonClass } from "#components/ui/button";
import { Dialog } from "#components/ui/dialog";
import { TextField } from "#components/ui/field";
import { plural } from "#lib/domain/text/plural";
import { pathIn } from "#lib/domain/verification/verified-page";

/** `example` is the name of a page with a dismissal. Without `pageId` it downloads those of all pages. */
type Props = { count: number; example: string; pageId?: string };

export function DismissalsButton({ count, example, pageId }: Props): ReactNode {
  const [open, setOpen] = useState(false);
  const [folder, setFolder] = useKept("dismissals-folder", z.string(), "");
  const query = new URLSearchParams({ ...(pageId && { page: pageId }), folder });
  return (
    <>
      <Button size="small" onClick={() => setOpen(true)}>
        Dismissals for CI
      </Button>
      <Dialog open={open} onClose={() => setOpen(false)} title={`Download ${plural(count, "dismissal")}`}>
        <div className="space-y-4">
          <p className="text-muted">
            Commit the file at the root of the pages’ repository, and <code>stormdesk verify</code> passes the flags
            that were accepted here. If the repository has the file already, add these entries to it.
          </p>
          <TextField
            label="Folder of the pages"
            hint={
              <>
                Optional. The file will speak of <bdi className="font-mono">{pathIn(folder, example)}</bdi>, which must
                be the path in the repository.
              </>
            }
            value={folder}
            onChange={({ target }) => setFolder(target.value)}
          />
          <a href={`/api/verify/dismissals?${query}`} className={buttonClass({ variant: "primary" })}>
            Download
          </a>
        </div>
      </Dialog>
    </>
  );
}
