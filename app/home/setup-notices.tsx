import type { ReactNode } from "react";
import { AutoRefresh } from "#components/ui/auto-refresh";
import { ButtonLink } from "#components/ui/button";
import { Notice } from "#components/ui/notice";
import { modelSettingsView } from "#lib/models/chat/settings";
import { searchStatus } from "#lib/search/status";

/** What a writer should know about this installation before starting a run. */
export async function SetupNotices({ admin }: { admin: boolean }): Promise<ReactNode> {
  const search = await searchStatus();
  const { models, environment } = await modelSettingsView();
  const choose = (
    <ButtonLink href="/settings" size="small">
      Use this key
    </ButtonLink>
  );
  return (
    <div className="mb-5 space-y-2 empty:hidden">
      {search.message && <Notice tone={search.state === "words-only" ? "warn" : "info"}>{search.message}</Notice>}
      {(search.state === "downloading" || search.state === "embedding") && <AutoRefresh seconds={3} />}
      {admin && !models && environment.keyAddress && (
        <Notice actions={choose}>
          OPENAI_API_KEY is set. Nothing is sent or spent until you choose a model for the model writer.
        </Notice>
      )}
    </div>
  );
}
