"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useState, useTransition } from "react";
import { ActionError } from "#components/ui/action-form";
import { FileButton } from "./file-button";
import { type Picked, sendFile } from "./send-file";

export function NewVersion({ collectionId, documentId }: { collectionId: string; documentId: string }): ReactNode {
  const router = useRouter();
  const [pending, startTransition] = useTransition();
  const [error, setError] = useState<string | null>(null);

  function send([picked]: Picked[]): void {
    if (!picked) return;
    setError(null);
    startTransition(async () => {
      for await (const [result] of sendFile(collectionId, picked, { document: documentId })) {
        if (result?.documentId) router.push(`/library/documents/${result.documentId}?result=${result.status}`);
        else if (result) setError(`${result.origin}: ${result.message}`);
      }
    });
  }

  return (
    <>
      <FileButton choose="file" disabled={pending} onPick={send}>
        {pending ? "Reading…" : "Upload new version"}
      </FileButton>
      {error && (
        <div className="order-last w-full">
          <ActionError error={error} />
        </div>
      )}
    </>
  );
}
