"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { z } from "zod";
import { useKept } from "#components/kept/use-kept";
import { ActionForm, SubmitButton } from "#components/ui/action-form";
import { Checkbox, Select, TextArea, TextField } from "#components/ui/field";
import { Segments } from "#components/ui/segments";
import { formatOfName } from "#lib/domain/library/formats";
import type { Outcome } from "#lib/domain/problem";
import { JOB_LIMITS, jobHref, pastedName } from "#lib/domain/verification/job";
import { DocumentPicker, type FindDocuments } from "./document-picker";
import { FilePicker, type PageFile } from "./file-picker";
import { refusal, sendDocuments, sendFiles } from "./send-job";

const WAYS = ["Paste", "Upload", "From the library"] as const;

const draftSchema = z.object({
  way: z.enum(WAYS),
  text: z.string(),
  name: z.string(),
  /** Both are names. */
  collection: z.string(),
  from: z.string(),
  documents: z.union([z.literal("all"), z.array(z.string())]),
  contradictionsOnly: z.boolean(),
});
export type Draft = z.infer<typeof draftSchema>;

type Props = {
  collections: { name: string; documents: number }[];
  /** What the address asks for. It has its own draft, under `scope`. */
  preset: Partial<Draft>;
  scope: string;
  findDocuments: FindDocuments;
};

const withEnding = (name: string) => (formatOfName(name) ? name : `${name}.md`);

export function VerifyForm({ collections, preset, scope, findDocuments }: Props): ReactNode {
  const router = useRouter();
  const blank = { text: "", name: "", collection: "", from: "", documents: [], contradictionsOnly: false };
  const [draft, keep, forget] = useKept<Draft>(`verify:${scope}`, draftSchema, { way: "Paste", ...blank, ...preset });
  const [files, setFiles] = useState<PageFile[]>([]);
  const set = (change: Partial<Draft>) => keep({ ...draft, ...change });
  const existing = (name: string) => (collections.find((one) => one.name === name) ?? collections[0])?.name ?? "";
  const [collection, from] = [existing(draft.collection), existing(draft.from)];
  const { way, text, documents, contradictionsOnly } = draft;
  const how = { collection, contradictions: contradictionsOnly };

  async function send(): Promise<Outcome<string>> {
    if (way === "From the library") return sendDocuments({ ...how, from, documents });
    // One file that is handed in for a known page is that page, whatever it is called on this machine.
    const only = files.length === 1 && preset.name;
    if (way === "Upload") return sendFiles(how, only ? files.map(({ file }) => ({ file, name: only })) : files);
    if (!text.trim()) return refusal("Paste the text of a page first.");
    const name = draft.name.trim() ? withEnding(draft.name.trim()) : pastedName(text);
    return sendFiles(how, [{ name, file: new Blob([text]) }]);
  }
  function open(jobId: string): void {
    forget();
    router.push(jobHref(jobId));
  }
  const options = collections.map(({ name }) => (
    <option key={name} value={name}>
      {name}
    </option>
  ));

  return (
    <ActionForm action={send} onDone={open} className="grid gap-x-8 gap-y-4 md:grid-cols-[minmax(0,1fr)_17rem]">
      <div className="min-w-0 space-y-3">
        <Segments label="Where the pages come from" options={[...WAYS]} value={way} onChange={(way) => set({ way })} />
        {way === "Paste" && (
          <>
            <TextArea
              label="The page"
              hideLabel
              placeholder="Paste a page: Markdown or plain text. It needs no citations."
              rows={preset.text ? 16 : 6}
              value={text}
              onChange={({ target }) => set({ text: target.value })}
            />
            <TextField
              label="Name or path"
              hint="Optional. A page that is verified under the same name again keeps its decisions."
              placeholder={text.trim() ? pastedName(text) : "docs/refunds.md"}
              maxLength={JOB_LIMITS.name}
              autoComplete="off"
              value={draft.name}
              onChange={({ target }) => set({ name: target.value })}
            />
          </>
        )}
        {way === "Upload" && <FilePicker files={files} onChange={setFiles} />}
        {way === "From the library" && (
          <>
            <Select
              label="Documents of"
              value={from}
              onChange={({ target }) => set({ from: target.value, documents: [] })}
            >
              {options}
            </Select>
            <DocumentPicker
              key={from}
              total={collections.find(({ name }) => name === from)?.documents ?? 0}
              collection={from}
              find={findDocuments}
              chosen={documents}
              onChange={(documents) => set({ documents })}
            />
          </>
        )}
      </div>
      <div className="flex flex-col gap-4 md:border-s md:ps-8">
        <Select
          label="Verify against"
          hint="A page is never its own evidence."
          value={collection}
          onChange={({ target }) => set({ collection: target.value })}
        >
          {options}
        </Select>
        <Checkbox
          label="Only contradictions"
          hint="Otherwise a claim that no source covers is flagged too."
          checked={contradictionsOnly}
          onChange={({ target }) => set({ contradictionsOnly: target.checked })}
        />
        <SubmitButton pendingLabel="Starting…">Verify</SubmitButton>
      </div>
    </ActionForm>
  );
}
