import { type ReactNode, useState } from "react";
import { Button } from "#components/ui/button";
import { Checkbox } from "#components/ui/field";
import { Notice } from "#components/ui/notice";
import { looksUnrelated } from "#lib/domain/library/upload-plan";
import { plural } from "#lib/domain/text/plural";
import { UploadResults } from "./upload-results";
import type { Preview, Row, Upload } from "./use-upload";

/** What adding a folder again would do. Nothing has been stored yet. */
export function UploadPreview({ rows, gone, outdated, upload }: Preview & { upload: Upload }): ReactNode {
  const [replace, setReplace] = useState(false);
  const [prune, setPrune] = useState(false);
  const [restore, setRestore] = useState(false);
  const keptOut = rows.filter((row) => row.keptOut).length;
  const count = (wanted: Row["status"]) => rows.filter(({ status }) => status === wanted).length;
  const missing = gone.filter(({ elsewhere }) => replace || !elsewhere);
  const taken = count("conflict");
  const nothing = count("added") + count("changed") + taken + missing.length === 0;
  const refused = count("refused");
  return (
    <>
      {outdated && (
        <Notice
          tone="warn"
          role="alert"
          title="Nothing was applied: someone has changed the collection"
          className="mb-3"
        >
          {outdated} Below is a new comparison.
        </Notice>
      )}
      {looksUnrelated(rows, missing.length) && (
        <Notice tone="warn" role="alert" title="Is this the same folder?" className="mb-3">
          It lacks {plural(missing.length, "document")} that came from a folder of this name, and has{" "}
          {count("unchanged") || "none"} unchanged. If it is another one, cancel, and rename it or add it to another
          collection.
        </Notice>
      )}
      <p role="status" className="font-medium">
        {nothing
          ? refused
            ? `${plural(refused, "file")} could not be compared. Nothing else has changed.`
            : "Nothing has changed since it was last added."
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
        {keptOut > 0 && (
          <Checkbox
            label={`Bring back ${plural(keptOut, "document")} removed by hand`}
            checked={restore}
            onChange={(event) => setRestore(event.target.checked)}
          />
        )}
        {missing.length > 0 && (
          <Checkbox
            label={`Remove ${plural(missing.length, "document")} that the folder no longer holds`}
            hint={refused ? "Nothing is removed while a file is refused." : "Articles that cite them keep their trail."}
            disabled={refused > 0}
            checked={prune}
            onChange={(event) => setPrune(event.target.checked)}
          />
        )}
      </div>
      <div className="mt-3 flex justify-end gap-2">
        <Button onClick={upload.dismiss}>{nothing ? "Close" : "Cancel"}</Button>
        {(!nothing || restore) && (
          <Button variant="primary" onClick={() => upload.apply({ replace, restore, gone: prune ? missing : [] })}>
            Apply changes
          </Button>
        )}
      </div>
    </>
  );
}
