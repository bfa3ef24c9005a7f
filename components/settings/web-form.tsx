"use client";

import { useRouter } from "next/navigation";
import { type ChangeEvent, type ReactNode, useState } from "react";
import { ActionButton } from "#components/ui/action-button";
import { ActionForm, SubmitButton } from "#components/ui/action-form";
import { Card } from "#components/ui/card";
import { Select, TextArea, TextField } from "#components/ui/field";
import { Notice } from "#components/ui/notice";
import type { Outcome } from "#lib/domain/problem";
import {
  SEARCH_SERVICES,
  searchServiceSchema,
  type WebSettingsView,
  WIKIPEDIA_ADDRESS,
} from "#lib/domain/search/web-settings";

type Props = {
  view: WebSettingsView;
  save(settings: object): Promise<Outcome>;
  test(source: "web" | "wikipedia", settings: object): Promise<Outcome<string>>;
};

const ADVICE = {
  searxng: "Your own instance. Its settings.yml must list json under search.formats.",
  brave: "Keeping its results needs a plan with storage rights. Only the pages that it finds are stored.",
  tavily: "Each query is a basic search, which costs one credit.",
};

function Test({ label, test }: { label: string; test(): Promise<Outcome<string>> }): ReactNode {
  const [result, setResult] = useState<string | null>(null);
  async function run(): Promise<Outcome<string>> {
    const outcome = await test();
    setResult(outcome.ok ? outcome.value : null);
    return outcome;
  }
  return (
    <div>
      <ActionButton action={run} pendingLabel="Testing…">
        {label}
      </ActionButton>
      {result && (
        <Notice tone="good" role="status" className="mt-3">
          {result}
        </Notice>
      )}
    </div>
  );
}

export function WebForm({ view, save, test }: Props): ReactNode {
  const router = useRouter();
  const [typed, setTyped] = useState({
    service: view.service ?? "",
    address: view.address,
    key: "",
    perMinute: String(view.perMinute ?? ""),
    contact: view.contact,
    wikipediaAddress: view.wikipediaAddress,
    privateHosts: view.privateHosts.join("\n"),
  });
  const service = searchServiceSchema.safeParse(typed.service).data ?? null;
  const chosen = service && SEARCH_SERVICES[service];
  const settings = {
    ...typed,
    service,
    perMinute: typed.perMinute ? Number(typed.perMinute) : null,
    privateHosts: typed.privateHosts.split(/[\s,]+/).filter(Boolean),
  };
  const keyIsKept = view.hasKey && service === view.service && typed.address === view.address;
  const field = (name: keyof typeof typed) => ({
    value: typed[name],
    disabled: view.fromEnvironment.includes(name),
    onChange: ({ target }: ChangeEvent<{ value: string }>) => setTyped({ ...typed, [name]: target.value }),
  });
  function saved(): void {
    setTyped({ ...typed, key: "" });
    router.refresh();
  }

  return (
    <ActionForm action={() => save(settings)} onDone={saved} success="Saved." className="grid gap-4">
      <p className="text-muted">
        Only a run that chooses Wikipedia or the web sends anything to them. Its queries can hold words from your own
        documents.
      </p>
      {view.fromEnvironment.length > 0 && (
        <Notice>The greyed-out fields are set by the environment, which wins.</Notice>
      )}
      <Card title="Search service" className="grid gap-3">
        <Select
          label="Service"
          hint={service && ADVICE[service]}
          {...field("service")}
          onChange={({ target }) => setTyped({ ...typed, service: target.value, address: "", key: "", perMinute: "" })}
        >
          <option value="">None</option>
          {Object.entries(SEARCH_SERVICES).map(([name, { label }]) => (
            <option key={name} value={name}>
              {label}
            </option>
          ))}
        </Select>
        {chosen && (
          <>
            <TextField
              label="Address"
              placeholder={chosen.address || "https://search.example.com"}
              hint={chosen.address && "Leave it empty unless you go through a gateway."}
              {...field("address")}
            />
            {chosen.needsKey && (
              <TextField
                label="Key"
                type="password"
                autoComplete="new-password"
                hint={keyIsKept ? "A key is saved. Leave this empty to keep it." : "It is never shown again."}
                {...field("key")}
              />
            )}
            <TextField
              label="Requests a minute"
              type="number"
              min={1}
              max={6000}
              placeholder={String(chosen.perMinute)}
              hint="What your plan allows. Searches queue to stay within it."
              {...field("perMinute")}
            />
            <Test
              key={[typed.service, typed.address, typed.key, typed.perMinute].join()}
              label="Test search"
              test={() => test("web", settings)}
            />
          </>
        )}
      </Card>
      <Card title="Wikipedia" className="grid gap-3">
        <TextField
          label="Contact"
          placeholder="docs-team@example.com"
          hint="Your email address or website, sent to Wikipedia alone. It allows 200 requests a minute with one, and 10 without."
          {...field("contact")}
        />
        <TextField
          label="API address"
          placeholder={WIKIPEDIA_ADDRESS}
          hint="Only for a mirror. {lang} stands for the run’s language."
          {...field("wikipediaAddress")}
        />
        <Test
          key={[typed.contact, typed.wikipediaAddress].join()}
          label="Test Wikipedia"
          test={() => test("wikipedia", { ...settings, service: null })}
        />
      </Card>
      <Card title="Intranet">
        <TextArea
          label="Private hosts that may be fetched"
          placeholder="wiki.example.internal"
          hint="One a line, with a port if you like. Pages at any other private, loopback or link-local address are refused. A public link treats these hosts as private."
          {...field("privateHosts")}
        />
      </Card>
      <SubmitButton className="justify-self-start" pendingLabel="Saving…">
        Save
      </SubmitButton>
    </ActionForm>
  );
}
