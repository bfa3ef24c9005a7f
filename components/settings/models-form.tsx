"use client";

import { type ReactNode, useState } from "react";
import {
  type ModelSettingsView,
  type ModelTest,
  PROVIDERS,
  type Tier,
  type TierInput,
} from "#lib/domain/models/model-settings";
import type { Outcome } from "#lib/domain/problem";
import { ActionForm, SubmitButton } from "../ui/action-form";
import { Card } from "../ui/card";
import { Checkbox } from "../ui/field";
import { Notice } from "../ui/notice";
import { type ModelDraft, ModelFields } from "./model-fields";
import { type ListModels, type ServerDraft, ServerFields } from "./server-fields";

type Tiers = Record<Tier, TierInput>;
type Draft = ServerDraft & ModelDraft;
type Props = {
  view: ModelSettingsView;
  actions: {
    list: ListModels;
    test(tiers: Tiers, tier: Tier): Promise<Outcome<ModelTest>>;
    save(tiers: Tiers): Promise<Outcome>;
  };
};

function draftOf({ models, environment }: ModelSettingsView, tier: Tier): Draft {
  const saved = models?.[tier];
  const repeatsFast = tier === "strong" && JSON.stringify(saved) === JSON.stringify(models?.fast);
  const own = repeatsFast ? undefined : saved;
  return {
    provider: saved?.provider ?? environment.provider,
    baseUrl: saved?.baseUrl ?? environment.baseUrl ?? PROVIDERS[environment.provider].baseUrl,
    key: null,
    listed: null,
    concurrency: String(saved?.concurrency ?? ""),
    idleSeconds: String(saved?.idleSeconds ?? ""),
    model: own?.model ?? "",
    inputPrice: String(own?.inputPrice ?? ""),
    outputPrice: String(own?.outputPrice ?? ""),
    cacheReadPrice: String(own?.cacheReadPrice ?? ""),
    window: String(own?.window ?? ""),
  };
}

function inputOf(server: ServerDraft, model: ModelDraft): TierInput {
  const number = (text: string) => (text.trim() === "" ? null : Number(text));
  return {
    provider: server.provider,
    baseUrl: server.baseUrl,
    key: server.key,
    concurrency: number(server.concurrency),
    idleSeconds: number(server.idleSeconds),
    model: model.model,
    inputPrice: number(model.inputPrice),
    outputPrice: number(model.outputPrice),
    cacheReadPrice: number(model.cacheReadPrice),
    window: number(model.window),
  };
}

export function ModelsForm({ view, actions }: Props): ReactNode {
  const [drafts, setDrafts] = useState({ fast: draftOf(view, "fast"), strong: draftOf(view, "strong") });
  const [apart, setApart] = useState(drafts.fast.baseUrl !== drafts.strong.baseUrl);
  const { fast, strong } = drafts;
  const { environment } = view;

  const servers = { fast, strong: apart ? strong : fast };
  const tiers = { fast: inputOf(fast, fast), strong: inputOf(servers.strong, strong.model ? strong : fast) };
  const changing = (tier: Tier) => (change: Partial<Draft>) =>
    setDrafts((all) => ({ ...all, [tier]: { ...all[tier], ...change } }));
  const serverFields = (tier: Tier) => (
    <ServerFields server={drafts[tier]} view={view} list={actions.list} onChange={changing(tier)} />
  );
  const modelFields = (tier: Tier) => (
    <ModelFields
      tier={tier}
      draft={drafts[tier]}
      listed={servers[tier].listed}
      fixed={environment.models !== null}
      fingerprint={JSON.stringify({ ...tiers[tier], inputPrice: null, outputPrice: null, cacheReadPrice: null })}
      test={() => actions.test(tiers, tier)}
      onChange={changing(tier)}
    />
  );

  async function save(): Promise<Outcome> {
    const outcome = await actions.save(tiers);
    if (outcome.ok) for (const tier of ["fast", "strong"] as const) changing(tier)({ key: null });
    return outcome;
  }

  return (
    <ActionForm action={save} success="Saved. New and resumed runs use these settings." className="grid gap-4">
      {!view.models && environment.keyAddress && (
        <Notice title="There is a key in the environment">
          Nothing has been sent with {PROVIDERS[environment.provider].keyVariable}. To use it at{" "}
          {new URL(environment.keyAddress).host}, choose a model below and save.
        </Notice>
      )}
      <Card title="Server" aria-label="Server">
        {serverFields("fast")}
      </Card>
      <Card title="Research" aria-label="Research">
        {modelFields("fast")}
      </Card>
      <Card title="Writing" aria-label="Writing">
        <div className="grid gap-4">
          {!environment.baseUrl && !environment.models && (
            <Checkbox
              label="On a different server"
              checked={apart}
              onChange={({ target }) => setApart(target.checked)}
            />
          )}
          {apart && serverFields("strong")}
          {modelFields("strong")}
        </div>
      </Card>
      <div className="flex flex-wrap items-center gap-3">
        <SubmitButton pendingLabel="Saving…">Save</SubmitButton>
        <p className="text-muted text-xs">Prices are optional. With them, runs show their cost and can have a cap.</p>
      </div>
    </ActionForm>
  );
}
