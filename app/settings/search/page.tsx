import type { Metadata } from "next";
import type { ReactNode } from "react";
import { requireAccess } from "#app/access";
import { act } from "#app/act";
import { WebForm } from "#components/settings/web-form";
import { Notice } from "#components/ui/notice";
import { isProblem } from "#lib/domain/problem";
import { webSettingsView } from "#lib/http/web-settings";

export const metadata: Metadata = { title: "Web search settings" };

export default async function WebSettingsPage(): Promise<ReactNode> {
  await requireAccess("admin");
  const view = await webSettingsView().catch((error) => (isProblem(error) ? error : Promise.reject(error)));
  if (isProblem(view)) return <Notice tone="bad">{view.message} Correct it and restart Stormdesk.</Notice>;
  return (
    <WebForm
      view={view}
      save={act("settings.saveWeb", {}, "web")}
      test={act("settings.testWeb", {}, "source", "web")}
    />
  );
}
