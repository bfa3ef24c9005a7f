import type { Metadata } from "next";
import type { ReactNode } from "react";
import { requireAccess } from "#app/access";
import { act } from "#app/act";
import { ModelsForm } from "#components/settings/models-form";
import { ModelsInForce } from "#components/settings/models-in-force";
import { Notice } from "#components/ui/notice";
import { can } from "#lib/domain/accounts/access";
import { isProblem } from "#lib/domain/problem";
import { modelSettingsView } from "#lib/models/chat/settings";

export const metadata: Metadata = { title: "Model settings" };

export default async function ModelSettingsPage(): Promise<ReactNode> {
  const isAdmin = can(await requireAccess("read"), "admin");
  const view = await modelSettingsView().catch((error) => (isProblem(error) ? error : Promise.reject(error)));
  if (isProblem(view)) return <Notice tone="bad">{view.message} Correct it and restart Stormdesk.</Notice>;

  const actions = {
    list: act("settings.listModels", {}, "server"),
    test: act("settings.testModel", {}, "tiers", "tier"),
    save: act("settings.saveModels", {}, "tiers"),
  };
  return (
    <div className="grid gap-4">
      <ModelsInForce
        models={view.models}
        forget={isAdmin && !view.environment.models ? act("settings.forgetModels", {}) : null}
      />
      {isAdmin ? <ModelsForm view={view} actions={actions} /> : <p className="text-muted">An admin can change this.</p>}
    </div>
  );
}
