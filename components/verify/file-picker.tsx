import { type ReactNode, useState } from "react";
import { FileButton } from "#components/library/upload/file-button";
import { droppedFiles } from "#components/library/upload/picked-files";
import type { Picked } from "#components/library/upload/send-file";
import { Button } from "#components/ui/button";
import { isDocumentName, READABLE } from "#lib/domain/library/formats";
import { plural } from "#lib/domain/text/plural";
import { isCitationsFile } from "#lib/domain/verification/citations-name";

/** `name` starts with the chosen folder's, as the path in a repository does. */
export type PageFile = { name: string; file: Blob };

const NAMES_SHOWN = 5;

export function FilePicker({
  files,
  onChange,
}: {
  files: PageFile[];
  onChange: (files: PageFile[]) => void;
}): ReactNode {
  const [passedOver, setPassedOver] = useState(0);
  function add(picked: Picked[]): void {
    const pages = picked.filter(({ folder, origin }) => !folder || isDocumentName(origin));
    const named = pages.map(({ file, folder, origin }) => ({ file, name: folder ? `${folder}/${origin}` : origin }));
    setPassedOver(picked.length - pages.length);
    onChange([...new Map([...files, ...named].map((page) => [page.name, page])).values()]);
  }
  const names = files.slice(0, NAMES_SHOWN).map(({ name }) => name);
  return (
    <fieldset
      aria-label="Files to verify"
      className="min-w-0 space-y-3 rounded-lg border border-edge/60 border-dashed px-4 py-6 text-center"
      onDragOver={(event) => event.preventDefault()}
      onDrop={(event) => {
        event.preventDefault();
        droppedFiles(event.dataTransfer, isCitationsFile).then(add);
      }}
    >
      <div role="status">
        <p className="font-medium">
          {files.length ? `${plural(files.length, "file")} chosen` : "Drop files or a folder here"}
        </p>
        <p dir="auto" className="mx-auto mt-1 max-w-md text-muted text-xs">
          {files.length ? `${names.join(", ")}${files.length > NAMES_SHOWN ? ", …" : ""}` : `${READABLE}.`}
        </p>
        {passedOver > 0 && (
          <p className="text-muted text-xs">
            Left out: {plural(passedOver, "file that is no document", "files that are no documents")}.
          </p>
        )}
      </div>
      <div className="flex flex-wrap justify-center gap-2">
        <FileButton choose="files" onPick={add}>
          Choose files
        </FileButton>
        <FileButton choose="folder" keep={isCitationsFile} onPick={add}>
          Choose a folder
        </FileButton>
        {files.length > 0 && (
          <Button
            variant="quiet"
            onClick={() => {
              onChange([]);
              setPassedOver(0);
            }}
          >
            Clear
          </Button>
        )}
      </div>
    </fieldset>
  );
}
