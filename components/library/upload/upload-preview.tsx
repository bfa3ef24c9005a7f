import { type ReactNode, useState } from "react";
import { Button } from "#components/ui/button";
import { Checkbox } from "#components/ui/field";
import type { FolderComparison } from "#lib/domain/library/library";
import { plural } from "#lib/domain/text/plural";
import { UploadResults } from "./upload-results";
import type { Row, Upload } from "./use-upload";

type Props = { rows: Row[]; gone: FolderComparison["gone"]; upload: Upload };

/** What adding a folder again would do. Nothing has been stored yet. */
export function UploadPreview({ rows, gone, upload }: Props): ReactNode {
  const [replace, setReplace] = useState(false);
  const [prune, setPrune] = useState(true);
  const count = (wanted: Row["status"]) => rows.filter(({ status }) => status === wanted).length;
  const missing = gone.filter(({ elsewhere }) => replace || !elsewhere);
  const taken = count("conflict");
  const nothing = count("added") + count("changed") + taken + missing.length === 0;
  return (
    <>
      <p role="status" className="font-medium">
        {nothing
          ? "Nothing has changed since it was last added."
          : `Nothing is stored yet: ${count("added")} new, ${count("changed") + taken} changed, ${missing.length} gone, ${count("unchanged")} unchanged.`}
      </p>
      <UploadResults planned rows={[...rows, ...missing.map(({ origin }): Row => ({ origin, status: "gone" }))]} />
      <div className="mt-3 grid gap-2">
        {taken > 0 && (
          <Checkbox
            label={`Replace ${plural(taken, "document")} of the same name from another folder`}
            hint="Tick this if it is a newer copy of that folder. Otherwise those are left as they are."
            checked={replace}
            onChange={(event) => setReplace(event.target.checked)}
          />
        )}
        {missing.length > 0 && (
          <Checkbox
            label={`Remove ${plural(missing.length, "document")} that the folder no longer holds`}
            hint="Articles that cite them keep their trail."
            checked={prune}
            onChange={(event) => setPrune(event.target.checked)}
          />
        )}
      </div>
      <div className="mt-3 flex justify-end gap-2">
        <Button onClick={upload.dismiss}>{nothing ? "Close" : "Cancel"}</Button>
        {!nothing && (
          <Button variant="primary" onClick={() => upload.apply({ replace, gone: prune ? missing : [] })}>
            Apply changes
          </Button>
        )}
      </div>
    </>
  );
}
