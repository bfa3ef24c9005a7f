import type { ReactNode } from "react";
import { act } from "#app/act";
import { SourceCard } from "#components/library/sources/source-card";
import { SourceSettings } from "#components/library/sources/source-forms";
import { can, type Member } from "#lib/domain/accounts/access";
import { needsAdmin } from "#lib/domain/library/source";
import { list } from "#lib/operations/sources";

type Props = { collectionId: string; member: Member };

export async function ConnectedSources({ collectionId, member }: Props): Promise<ReactNode> {
  return (await list(member, { collectionId })).map((source) => {
    const own = { sourceId: source.id };
    const actions = {
      sync: act("sources.sync", own),
      takeOver: act("sources.sync", { ...own, replace: true }),
      stop: act("sources.stop", own),
    };
    const settings = can(member, needsAdmin(source.kind) ? "admin" : "write") && (
      <SourceSettings
        source={source}
        update={act("sources.update", own, "form")}
        disconnect={act("sources.disconnect", own, "form")}
      />
    );
    return (
      <SourceCard key={source.id} {...{ source, settings }} actions={can(member, "write") ? actions : undefined} />
    );
  });
}
