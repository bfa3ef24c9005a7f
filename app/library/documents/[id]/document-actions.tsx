import type { ReactNode } from "react";
import { act } from "#app/act";
import { NewVersion } from "#components/library/upload/new-version";
import { ActionButton } from "#components/ui/action-button";
import { ButtonLink } from "#components/ui/button";
import { wasRetrieved } from "#db/library/document-removal";
import { can, type Member } from "#lib/domain/accounts/access";
import type { DocumentVersion } from "#lib/domain/library/library";
import { plural } from "#lib/domain/text/plural";

type Props = { document: DocumentVersion; collectionId: string; articles: number; member: Member };

/** What can be done with the latest version of a document. */
export async function DocumentActions({ document, collectionId, articles, member }: Props): Promise<ReactNode> {
  const { id, origin, current } = document;
  if (!can(member, "write")) return null;
  if (!current) {
    const body = "Every version of its text is deleted. This cannot be undone.";
    return (
      <>
        <ActionButton action={act("library.restore", { collectionId, origin })}>Restore</ActionButton>
        {can(member, "admin") && !(await wasRetrieved(collectionId, origin)) && (
          <ActionButton
            variant="danger"
            action={act("library.erase", { collectionId, origin })}
            confirm={{ title: "Erase this document?", body, label: "Erase for good" }}
          >
            Erase
          </ActionButton>
        )}
      </>
    );
  }
  const cited = articles
    ? ` It is cited by ${plural(articles, "article")}: the citations keep working, and are shown as stale.`
    : "";
  return (
    <>
      {/^https?:\/\//i.test(origin) && (
        <ActionButton action={act("library.fetchAgain", { collectionId, origin })} pendingLabel="Fetching…">
          Fetch again
        </ActionButton>
      )}
      <ButtonLink href={`/verify?document=${id}`}>Verify</ButtonLink>
      <NewVersion collectionId={collectionId} documentId={id} />
      <ActionButton
        variant="danger"
        action={act("library.removeDocuments", { collectionId, ids: [id], byHand: true })}
        confirm={{
          title: "Remove this document?",
          body: `New articles will no longer draw on it.${cited} It stays out when its folder is added again, and you can restore it later.`,
          label: "Remove document",
        }}
      >
        Remove
      </ActionButton>
    </>
  );
}
