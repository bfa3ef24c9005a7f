"use client";

import { type ReactNode, useState } from "react";
import { ActionForm, SubmitButton } from "#components/ui/action-form";
import { DialogButton } from "#components/ui/dialog";
import { Checkbox, Select, TextArea, TextField } from "#components/ui/field";
import {
  CONNECTION_KINDS,
  type ConnectionKind,
  needsAdmin,
  SCHEDULE_NAMES,
  type Schedule,
  SOURCE_LIMITS,
  type SourceOptions,
  type SourceStatus,
} from "#lib/domain/library/source";
import type { Outcome } from "#lib/domain/problem";
import { plural } from "#lib/domain/text/plural";
import { KIND_NAMES, SCHEDULE_LABELS } from "./labels";

export type Save = (form: FormData) => Promise<Outcome<unknown>>;

const ADDRESSES: Record<ConnectionKind, { label: string; placeholder: string; hint: string }> = {
  git: {
    label: "Repository address",
    placeholder: "git@github.com:team/handbook.git",
    hint: "As you would give it to git clone. A private one is read with the server's own ssh key or credential helper.",
  },
  folder: {
    label: "Folder on the server",
    placeholder: "/srv/handbook",
    hint: "Its whole path, on the machine that runs Stormdesk. Every member can then read its documents.",
  },
  sitemap: {
    label: "Site or sitemap address",
    placeholder: "https://help.example.com/sitemap.xml",
    hint: "The pages that its sitemap lists are read, as far as its robots.txt allows.",
  },
};

function OptionFields({ kind, options }: { kind: ConnectionKind; options?: SourceOptions }): ReactNode {
  return (
    <>
      {kind === "git" && (
        <TextField
          label="Branch or tag"
          name="branch"
          defaultValue={options?.branch}
          placeholder="The default branch"
        />
      )}
      {kind === "sitemap" && (
        <TextField
          label="Most pages"
          name="pageLimit"
          type="number"
          required
          min={1}
          max={SOURCE_LIMITS.pages}
          defaultValue={options?.pageLimit ?? SOURCE_LIMITS.defaultPages}
        />
      )}
      <Select label="Sync" name="every" defaultValue={options?.every ?? ("day" satisfies Schedule)}>
        {SCHEDULE_NAMES.map((name) => (
          <option key={name} value={name}>
            {SCHEDULE_LABELS[name]}
          </option>
        ))}
      </Select>
      <TextArea
        label="Include only"
        name="include"
        rows={2}
        className="sm:col-start-1"
        defaultValue={options?.include.join("\n")}
        hint={`A pattern a line, such as ${kind === "sitemap" ? "help/" : "*.md"}. Empty for everything.`}
      />
      <TextArea
        label="Exclude"
        name="exclude"
        rows={2}
        defaultValue={options?.exclude.join("\n")}
        hint="A pattern a line, such as drafts/"
      />
      {kind !== "sitemap" && (
        <Checkbox
          label="Read pictures too"
          name="pictures"
          className="col-span-full"
          defaultChecked={options?.pictures}
          hint="For scans kept as PNG or JPEG. Scanned PDFs and TIFFs are always read."
        />
      )}
    </>
  );
}

const FORM = "grid gap-4 sm:grid-cols-2";

export function ConnectSource({ connect, isAdmin }: { connect: Save; isAdmin: boolean }): ReactNode {
  const [kind, setKind] = useState<ConnectionKind>(isAdmin ? "git" : "sitemap");
  return (
    <DialogButton label="Connect a source" title="Connect a source" wide>
      <ActionForm action={connect} className={FORM}>
        <fieldset className="col-span-full flex flex-wrap gap-x-6 gap-y-1">
          <legend className="sr-only">Kind of source</legend>
          {CONNECTION_KINDS.map((one) => (
            <Checkbox
              key={one}
              type="radio"
              name="kind"
              value={one}
              label={KIND_NAMES[one]}
              checked={kind === one}
              disabled={needsAdmin(one) && !isAdmin}
              onChange={() => setKind(one)}
            />
          ))}
          {!isAdmin && <p className="w-full text-muted text-xs">Only an admin can connect a repository or a folder.</p>}
        </fieldset>
        <TextField name="address" required spellCheck={false} className="col-span-full" {...ADDRESSES[kind]} />
        {kind !== "folder" && <TextField label="Subfolder" name="subfolder" placeholder="All of it" />}
        <OptionFields kind={kind} />
        <SubmitButton className="col-span-full justify-self-end" pendingLabel="Connecting…">
          Connect and sync
        </SubmitButton>
      </ActionForm>
    </DialogButton>
  );
}

type SettingsProps = { source: SourceStatus; update: Save; disconnect: Save };

export function SourceSettings({ source, update, disconnect }: SettingsProps): ReactNode {
  return (
    <>
      <DialogButton label="Change" title="Change this source" size="small" wide>
        <ActionForm action={update} className={FORM}>
          <OptionFields kind={source.kind} options={source} />
          <p className="col-span-full text-muted text-xs">Documents that the patterns no longer take are retired.</p>
          <SubmitButton className="col-span-full justify-self-end">Save and sync</SubmitButton>
        </ActionForm>
      </DialogButton>
      <DialogButton label="Disconnect" title="Disconnect this source?" size="small" variant="quiet">
        <ActionForm action={disconnect} className="grid gap-4">
          <p className="text-muted">It will no longer be synced. Its documents stay as they are now.</p>
          <Checkbox
            label={`Also remove its ${plural(source.documents, "document")}`}
            name="removeDocuments"
            hint="They leave search, and articles that cite them go stale."
          />
          <SubmitButton variant="danger" className="justify-self-end">
            Disconnect
          </SubmitButton>
        </ActionForm>
      </DialogButton>
    </>
  );
}
