"use client";

import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { ActionForm, SubmitButton } from "#components/ui/action-form";
import { Button } from "#components/ui/button";
import { Card } from "#components/ui/card";
import { Dialog } from "#components/ui/dialog";
import { TextField } from "#components/ui/field";
import { READABLE } from "#lib/domain/library/formats";
import { type AddResult, LIBRARY_LIMITS, megabytes } from "#lib/domain/library/library";
import type { Outcome } from "#lib/domain/problem";
import { FileButton } from "./file-button";
import { droppedFiles } from "./picked-files";
import { UploadReport } from "./upload-report";
import { type UploadTarget, useUpload } from "./use-upload";

type Props = UploadTarget & { addUrl: (form: FormData) => Promise<Outcome<AddResult[]>> };

const DRAG_EVENTS = ["dragover", "dragleave", "drop"] as const;

export function Uploader({ addUrl, ...target }: Props): ReactNode {
  const upload = useUpload(target);
  const [dragging, setDragging] = useState(false);
  const [asking, setAsking] = useState(false);
  const busy = upload.state?.phase === "adding" || upload.state?.phase === "comparing";

  const onDrag = useEffectEvent((event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    setDragging(event.type === "dragover" && !busy);
    if (event.type === "drop" && !busy) upload.start(droppedFiles(event.dataTransfer));
  });
  // The whole window takes a drop: a near miss would otherwise make the browser leave for the file.
  useEffect(() => {
    const listening = new AbortController();
    for (const name of DRAG_EVENTS) addEventListener(name, (event) => onDrag(event), { signal: listening.signal });
    return () => listening.abort();
  }, []);

  const layout = target.isEmpty && !upload.state ? "flex-col py-14 text-center" : "flex-wrap justify-between py-3";
  return (
    <div className="mb-5 grid grid-cols-1 gap-3">
      <div
        className={`flex items-center gap-x-6 gap-y-3 rounded-xl border border-dashed px-4 ${layout} ${dragging ? "border-accent bg-accent-soft" : "border-edge"}`}
      >
        <div>
          <p className="font-medium">Drop files or a folder here</p>
          <p className="text-muted text-xs">
            {READABLE}, up to {megabytes(LIBRARY_LIMITS.fileBytes)} each
          </p>
        </div>
        <div className="flex flex-wrap justify-center gap-2">
          <FileButton choose="files" disabled={busy} onPick={upload.start}>
            Choose files
          </FileButton>
          <FileButton choose="folder" disabled={busy} onPick={upload.start}>
            Choose a folder
          </FileButton>
          <Button disabled={busy} onClick={() => setAsking(true)}>
            Add a web page
          </Button>
        </div>
      </div>
      {upload.state && (
        <Card aria-label="Upload">
          <UploadReport state={upload.state} upload={upload} />
        </Card>
      )}
      <Dialog open={asking} onClose={() => setAsking(false)} title="Add a web page">
        <ActionForm
          action={addUrl}
          resetOnSuccess
          className="grid gap-4"
          onDone={(results) => {
            setAsking(false);
            upload.show(results);
          }}
        >
          <TextField
            label="Address"
            name="url"
            type="url"
            required
            placeholder="https://"
            hint="A page or a file such as a PDF. Its text is stored as it is today."
          />
          <SubmitButton className="justify-self-end" pendingLabel="Fetching…">
            Add
          </SubmitButton>
        </ActionForm>
      </Dialog>
    </div>
  );
}
