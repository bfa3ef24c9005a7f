import type { ReactNode } from "react";
import { ActionError } from "#components/ui/action-form";
import { Button } from "#components/ui/button";
import { Loading, ProgressBar } from "#components/ui/loading";
import { summarise } from "#lib/domain/library/library";
import { plural } from "#lib/domain/text/plural";
import { UploadPreview } from "./upload-preview";
import { UploadResults } from "./upload-results";
import { filesOf, keptOutFiles, type Row, type Upload, type UploadState } from "./use-upload";

function Finished({ rows, error, upload }: { rows: Row[]; error?: string; upload: Upload }): ReactNode {
  const taken = rows.filter(({ status }) => status === "conflict");
  const keptOut = rows.filter((row) => row.keptOut).length;
  const choices = ({ status, origin, picked }: Row) =>
    status === "conflict" &&
    picked?.origin === origin && (
      <div className="flex gap-2">
        <Button size="small" onClick={() => upload.resolve([picked], "keep-both")}>
          Keep both
        </Button>
        <Button size="small" onClick={() => upload.resolve([picked], "replace")}>
          Replace
        </Button>
      </div>
    );
  return (
    <>
      <div className="flex flex-wrap items-center gap-2">
        <p role="status" className="flex-1 font-medium">
          {summarise(rows) || "Nothing was added."}
        </p>
        {(taken.length > 1 || taken.some((row) => !choices(row))) && (
          <Button size="small" onClick={() => upload.resolve(filesOf(taken, "conflict"), "replace")}>
            Replace {plural(taken.length, "document")}
          </Button>
        )}
        {keptOut > 0 && (
          <Button size="small" onClick={() => upload.resolve(keptOutFiles(rows), "restore")}>
            Bring back {plural(keptOut, "removed document")}
          </Button>
        )}
        <Button size="small" variant="quiet" onClick={upload.dismiss}>
          Close
        </Button>
      </div>
      <ActionError error={error ?? null} />
      <UploadResults rows={rows} actions={choices} />
    </>
  );
}

export function UploadReport({ state, upload }: { state: UploadState; upload: Upload }): ReactNode {
  if (state.phase === "preview") return <UploadPreview {...state} upload={upload} />;
  if (state.phase === "done") return <Finished {...state} upload={upload} />;
  const { phase, rows, done, total, note } = state;
  const doing = phase === "adding" ? "Adding" : "Comparing";
  return (
    <>
      <div className="mb-2 flex items-center justify-between gap-3">
        <Loading>
          {doing} file {Math.min(done + 1, total)} of {total}
          {rows.length > done + 1 && `, ${plural(rows.length, "document")} so far`}…
        </Loading>
        <Button size="small" onClick={upload.stop}>
          Stop
        </Button>
      </div>
      <ProgressBar label={`${doing} files`} value={done} max={total} />
      {note && <p className="wrap-anywhere text-muted text-xs">{note}</p>}
      <UploadResults rows={rows} planned={phase === "comparing"} />
    </>
  );
}
