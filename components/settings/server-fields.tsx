"use client";

import { type ReactNode, useState } from "react";
import {
  baseUrlSchema,
  type ModelSettingsView,
  PRESETS,
  PROVIDERS,
  type Provider,
  type ServerInput,
} from "#lib/domain/models/model-settings";
import type { Outcome } from "#lib/domain/problem";
import { ActionError } from "../ui/action-form";
import { Button } from "../ui/button";
import { Disclosure } from "../ui/disclosure";
import { Checkbox, Select, TextField } from "../ui/field";
import { useAction } from "../ui/use-action";

export type ServerDraft = {
  provider: Provider;
  baseUrl: string;
  /** Null keeps the saved key; empty removes it. */
  key: string | null;
  concurrency: string;
  idleSeconds: string;
  /** The server's models, once they have been read. */
  listed: string[] | null;
};

export type ListModels = (server: ServerInput) => Promise<Outcome<string[]>>;

type Props = {
  server: ServerDraft;
  view: ModelSettingsView;
  list: ListModels;
  onChange(change: Partial<ServerDraft>): void;
};

const ADDRESS_HINTS = {
  openai: "Any server with OpenAI’s chat completions API.",
  anthropic: "Change it only for a gateway.",
  google: "Change it only for a gateway.",
  azure: "Your resource’s endpoint. As the models below, type the names of its deployments.",
};

function keyHint(variable: string | null, saved: boolean, local: boolean): string {
  if (variable) return `${variable} is used for this address.`;
  if (saved) return "A key is saved for this address. Type another to replace it.";
  return local
    ? "A server on your own machine usually needs none."
    : "It is stored on the server, and sent only to this address.";
}

export function ServerFields({ server, view, list, onChange }: Props): ReactNode {
  const { run, pending, error } = useAction();
  const address = baseUrlSchema.safeParse(server.baseUrl).data;
  const preset = PRESETS.find(
    ({ provider, baseUrl }) => provider === server.provider && (provider !== "openai" || baseUrl === address),
  );
  const azure = server.provider === "azure";
  // An error is about the settings that were tried, and goes when they change.
  const fingerprint = JSON.stringify([server.provider, server.baseUrl, server.key]);
  const [tried, setTried] = useState("");
  const { environment } = view;
  const { urlVariable, keyVariable } = PROVIDERS[environment.provider];
  const fixed = environment.baseUrl !== null || environment.models !== null;
  const keyFromEnvironment = address === environment.keyAddress;
  const keySaved = !keyFromEnvironment && view.keyedAddresses.includes(address ?? "");

  return (
    <div className="grid gap-x-4 gap-y-3 sm:grid-cols-3">
      <Select
        label="Service"
        value={preset?.name ?? ""}
        disabled={fixed}
        // A key that was typed for one service must not go to the next.
        onChange={({ target }) => {
          const { provider = "openai", baseUrl = "" } = PRESETS.find(({ name }) => name === target.value) ?? {};
          onChange({ provider, baseUrl, key: null, listed: null });
        }}
      >
        {PRESETS.map(({ name }) => (
          <option key={name}>{name}</option>
        ))}
        <option value="">Another address</option>
      </Select>
      <TextField
        label="Server address"
        className="sm:col-span-2"
        type="url"
        required
        placeholder={azure ? "https://NAME.openai.azure.com" : "https://models.example.com/v1"}
        hint={fixed ? `Set by the environment (${urlVariable}).` : ADDRESS_HINTS[server.provider]}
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
        hint={keyHint(keyFromEnvironment ? keyVariable : null, keySaved, preset?.local ?? false)}
        value={server.key ?? ""}
        disabled={keyFromEnvironment}
        onChange={({ target }) => onChange({ key: target.value || null, listed: null })}
      />
      {keySaved && (
        <Checkbox
          label="Remove the saved key"
          className="col-span-full"
          checked={server.key === ""}
          onChange={({ target }) => onChange({ key: target.checked ? "" : null })}
        />
      )}
      <div hidden={azure} className="col-span-full flex flex-wrap items-center gap-3">
        <Button
          aria-disabled={pending || undefined}
          onClick={() => {
            setTried(fingerprint);
            run(
              () => list({ provider: server.provider, baseUrl: server.baseUrl, key: server.key }),
              (listed) => onChange({ listed }),
            );
          }}
        >
          {pending ? "Asking the server…" : "List its models"}
        </Button>
        <p role="status" className="text-muted">
          {server.listed?.length === 0 && "It answers, but has no models yet."}
          {!!server.listed?.length && `Found ${server.listed.length}. Choose below.`}
        </p>
        {tried === fingerprint && <ActionError error={error} />}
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
