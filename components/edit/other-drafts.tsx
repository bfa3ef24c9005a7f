"use client";

import type { ReactNode } from "react";
import type { Kept } from "#components/kept/storage";
import { Button } from "#components/ui/button";
import { DialogButton } from "#components/ui/dialog";
import { Notice } from "#components/ui/notice";
import { Time } from "#components/ui/time";
import type { Unsaved } from "#lib/domain/editing/draft";
import { Changes } from "./changes";
import type { Drafting } from "./use-draft";

/** Offers what another tab left unsaved, but never over this tab's own typing. */
export function OtherDrafts({ others, dirty, replace, dismiss }: Drafting): ReactNode {
  const [other] = others;
  if (!other || dirty) return null;
  function open(kept: Kept<Unsaved>): void {
    replace(kept.base, kept.draft);
    dismiss(kept);
  }
  const review = (
    <DialogButton key={other.id} wide label="Review" title="Unsaved changes">
      {other.draft.title !== other.base.title && <p className="mb-3">The title became “{other.draft.title}”.</p>}
      <Changes before={other.base.markdown} after={other.draft.markdown} />
      <div className="mt-4 flex gap-2">
        <Button variant="primary" onClick={() => open(other)}>
          Go on editing here
        </Button>
        <Button variant="danger" onClick={() => dismiss(other)}>
          Delete them
        </Button>
      </div>
    </DialogButton>
  );
  return (
    <Notice actions={review}>
      This browser holds unsaved changes from another tab, last typed <Time at={other.at} />.
    </Notice>
  );
}
