"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useRef } from "react";
import { ActionForm, SubmitButton } from "#components/ui/action-form";
import { TextField } from "#components/ui/field";
import { checkImportSize, STORM_FILES } from "#lib/domain/article/storm-files";
import { isProblem, type Outcome, Problem } from "#lib/domain/problem";

// Every browser has this attribute, but React's types do not.
const FOLDER_PICKER = { webkitdirectory: "" };

/** Only the files that an import reads leave this machine. A run's folder also holds its prompts and settings. */
function uploadOf(chosen: File[]): FormData {
  const wanted = chosen.filter(({ name }) => Object.values<string>(STORM_FILES).includes(name));
  const paths = new Set(
    (wanted.length ? wanted : chosen.slice(0, 1)).map((file) => file.webkitRelativePath.replace(/\/[^/]*$/, "")),
  );
  if (paths.size > 1)
    throw new Problem("invalid", `That folder holds ${paths.size} runs. Choose one topic's folder inside it.`);
  const upload = new FormData();
  upload.set("folder", [...paths][0]?.split("/").at(-1) ?? "");
  for (const file of wanted) {
    checkImportSize(file.name, file.size);
    upload.set(file.name, file);
  }
  return upload;
}

async function send(chosen: File[]): Promise<Outcome<string>> {
  try {
    const body = uploadOf(chosen);
    const response = await fetch("/api/import", { method: "POST", body });
    // A proxy's refusal is a page, not our JSON.
    const message =
      "A server in front of Stormdesk did not let the upload through. Try again, or use the import command.";
    const reply = await response.json().catch(() => ({ error: { code: "unavailable", message } }));
    return response.ok ? { ok: true, value: reply.articleId } : { ok: false, ...reply.error };
  } catch (error) {
    if (isProblem(error)) return { ok: false, code: error.code, message: error.message };
    throw error;
  }
}

export function ImportForm(): ReactNode {
  const router = useRouter();
  const picker = useRef<HTMLInputElement>(null);
  return (
    <ActionForm
      action={() => send([...(picker.current?.files ?? [])])}
      onDone={(articleId) => router.push(`/articles/${articleId}`)}
      className="grid gap-3"
    >
      <TextField
        type="file"
        ref={picker}
        required
        label="The folder of one topic"
        hint={`It holds ${STORM_FILES.polished} and ${STORM_FILES.references}. Its name becomes the title.`}
        {...FOLDER_PICKER}
      />
      <SubmitButton pendingLabel="Importing…" className="w-fit">
        Import and check
      </SubmitButton>
    </ActionForm>
  );
}
