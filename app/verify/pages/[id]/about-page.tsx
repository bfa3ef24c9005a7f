import type { ReactNode } from "react";
import { act } from "#app/act";
import { ActionButton } from "#components/ui/action-button";
import { ButtonLink } from "#components/ui/button";
import { Notice } from "#components/ui/notice";
import { Time } from "#components/ui/time";
import { DismissalsButton } from "#components/verify/dismissals-button";
import type { PageRequest, PageSummary } from "#lib/domain/verification/verified-page";
import { DISMISSALS_FILE } from "#lib/verify/dismissals";

type Props = { page: PageSummary & PageRequest; documentId: string | null; warnings: string[]; writes: boolean };

const CHANGES = {
  page: "This document has been changed or removed in the library since it was verified.",
  sources: "The collection has changed since this page was verified.",
};
const DELETING = {
  title: "Delete this verified page?",
  body: "Its flags, decisions, notes and sign-off are deleted. The library is not changed.",
  label: "Delete the page",
};

/** What the page was verified against, and what can be done with it as a whole. */
export function AboutPage({ page, documentId, warnings, writes }: Props): ReactNode {
  const { id: pageId, name, collection, changed, contradictionsOnly, dismissed } = page;
  const again = writes && collection && (
    <ActionButton
      size="small"
      variant={changed ? "primary" : "secondary"}
      action={act("verification.again", { pageId })}
    >
      Verify again
    </ActionButton>
  );
  return (
    <>
      <p className="text-muted text-xs">
        <bdi>{name}</bdi> · verified against <bdi>{collection ?? "a deleted collection"}</bdi>
        {contradictionsOnly && ", for contradictions only"} · <Time at={page.verifiedAt} />
      </p>
      <div className="flex flex-wrap gap-2 empty:hidden print:hidden">
        {!changed && again}
        {documentId ? (
          <ButtonLink size="small" href={`/library/documents/${documentId}`}>
            Open in the library
          </ButtonLink>
        ) : (
          writes && (
            <ButtonLink size="small" href={`/verify?change=${pageId}`}>
              Verify a new text
            </ButtonLink>
          )
        )}
        {again && (
          <ActionButton
            size="small"
            action={act("verification.again", { pageId, contradictionsOnly: !contradictionsOnly })}
          >
            {contradictionsOnly ? "Flag everything" : "Only contradictions"}
          </ActionButton>
        )}
        {dismissed > 0 && <DismissalsButton count={dismissed} file={DISMISSALS_FILE} pageId={pageId} />}
        {writes && (
          <ActionButton size="small" variant="quiet" action={act("verification.remove", { pageId })} confirm={DELETING}>
            Delete
          </ActionButton>
        )}
      </div>
      {warnings.length > 0 && (
        <Notice tone="warn">
          {warnings.map((warning) => (
            <p key={warning}>{warning}</p>
          ))}
        </Notice>
      )}
      {changed && collection && (
        <Notice tone="warn" actions={again}>
          {CHANGES[changed]}
        </Notice>
      )}
    </>
  );
}
