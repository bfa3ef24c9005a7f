"use client";

import { type ReactNode, useSyncExternalStore } from "react";
import { keptUnder } from "#components/kept/storage";
import { useScope } from "#components/kept/use-kept";
import { ButtonLink } from "#components/ui/button";
import { Notice } from "#components/ui/notice";
import { unsavedSchema } from "#lib/domain/editing/draft";

function onOtherTabs(changed: () => void): () => void {
  addEventListener("storage", changed);
  return () => removeEventListener("storage", changed);
}

/** For a page that hands the saved article on. `children` says what the unsaved changes are missing from. */
export function UnsavedNotice({ articleId, children }: { articleId: string; children: ReactNode }): ReactNode {
  const scope = useScope(articleId);
  function isUnsaved(): boolean {
    const { own, others } = keptUnder(scope, unsavedSchema);
    return own !== null || others.length > 0;
  }
  if (!useSyncExternalStore(onOtherTabs, isUnsaved, () => false)) return null;
  const actions = <ButtonLink href={`/articles/${articleId}/edit`}>Go to the editor</ButtonLink>;
  return (
    <Notice tone="warn" role="alert" title="You have unsaved changes" actions={actions}>
      {children}
    </Notice>
  );
}
