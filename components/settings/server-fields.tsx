"use client";

import type { ReactNode } from "react";
import { baseUrlSchema, type ModelSettingsView, PRESETS } from "#lib/domain/models/model-settings";
import type { Outcome } from "#lib/domain/problem";
import { ActionError } from "../ui/action-form";
import { Button } from "../ui/button";
import { Disclosure } from "../ui/disclosure";
import { Checkbox, Select, TextField } from "../ui/field";
import { useAction } from "../ui/use-action";

export type ServerDraft = {
  baseUrl: string;
  /** Null keeps the saved key; empty removes it. */
  key: string | null;
  concurrency: string;
  idleSeconds: string;
  /** The server's models, once they have been read. */
  listed: string[] | null;
};

export type ListModels = (server: { baseUrl: string; key: string | null }) => Promise<Outcome<string[]>>;

type Props = {
  server: ServerDraft;
  view: ModelSettingsView;
  list: ListModels;
  onChange(change: Partial<ServerDraft>): void;
};

function keyHint(fromEnvironment: boolean, saved: boolean, local: boolean): string {
  if (fromEnvironment) return "OPENAI_API_KEY is used for this address.";
  if (saved) return "A key is saved for this address. Type another to replace it.";
  return local
    ? "A server on your own machine usually needs none."
    : "It is stored on the server, and sent only to this address.";
}

export function ServerFields({ server, view, list, onChange }: Props): ReactNode {
  const { run, pending, error } = useAction();
  const address = baseUrlSchema.safeParse(server.baseUrl).data;
  const preset = PRESETS.find(({ baseUrl }) => baseUrl === address);
  const { environment } = view;
  const fixed = environment.baseUrl !== null || environment.models !== null;
  const keyFromEnvironment = address === environment.keyAddress;
  const keySaved = !keyFromEnvironment && view.keyedAddresses.includes(address ?? "");

  return (
    <div className="grid gap-x-4 gap-y-3 sm:grid-cols-3">
      <Select
        label="Service"
        value={preset?.baseUrl ?? ""}
        disabled={fixed}
        // A key that was typed for one service must not go to the next.
        onChange={({ target }) => onChange({ baseUrl: target.value, key: null, listed: null })}
      >
        {PRESETS.map(({ name, baseUrl }) => (
          <option key={name} value={baseUrl}>
            {name}
          </option>
        ))}
        <option value="">Another address</option>
      </Select>
      <TextField
        label="Server address"
        className="sm:col-span-2"
        type="url"
        required
        placeholder="https://models.example.com/v1"
        hint={fixed ? "Set by the environment (OPENAI_BASE_URL)." : "Any server with OpenAI’s chat completions API."}
        value={server.baseUrl}
        disabled={fixed}
        onChange={({ target }) => onChange({ baseUrl: target.value, listed: null })}
      />
      <TextField
        label="API key"
        className="col-span-full"
        type="password"
        autoComplete="new-password"
        placeholder={keyFromEnvironment || (keySaved && server.key === null) ? "••••••••" : undefined}
        hint={keyHint(keyFromEnvironment, keySaved, preset?.local ?? false)}
        value={server.key ?? ""}
        disabled={keyFromEnvironment}
        onChange={({ target }) => onChange({ key: target.value || null })}
      />
      {keySaved && (
        <Checkbox
          label="Remove the saved key"
          className="col-span-full"
          checked={server.key === ""}
          onChange={({ target }) => onChange({ key: target.checked ? "" : null })}
        />
      )}
      <div className="col-span-full flex flex-wrap items-center gap-3">
        <Button
          aria-disabled={pending || undefined}
          onClick={() =>
            run(
              () => list({ baseUrl: server.baseUrl, key: server.key }),
              (listed) => onChange({ listed }),
            )
          }
        >
          {pending ? "Asking the server…" : "List its models"}
        </Button>
        <p role="status" className="text-muted">
          {server.listed?.length === 0 && "It answers, but has no models yet."}
          {!!server.listed?.length && `Found ${server.listed.length}. Choose below.`}
        </p>
        <ActionError error={error} />
      </div>
      <Disclosure summary="Limits" className="col-span-full -mb-3">
        <div className="grid gap-x-4 gap-y-3 sm:grid-cols-2">
          <TextField
            label="Calls at once"
            type="number"
            min={1}
            max={1000}
            placeholder="Automatic"
            hint="Shared by all runs."
            value={server.concurrency}
            onChange={({ target }) => onChange({ concurrency: target.value })}
          />
          <TextField
            label="Idle timeout, in seconds"
            type="number"
            min={1}
            max={3600}
            placeholder="Automatic"
            hint="How long the server may stay silent."
            value={server.idleSeconds}
            onChange={({ target }) => onChange({ idleSeconds: target.value })}
          />
        </div>
      </Disclosure>
    </div>
  );
}
