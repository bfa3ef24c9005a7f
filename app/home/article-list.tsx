import type { ReactNode } from "react";
import { act } from "#app/act";
import { StateChip } from "#components/audit/state-chip";
import { Row, Rows } from "#components/home/rows";
import { ActionButton } from "#components/ui/action-button";
import { Chip } from "#components/ui/chip";
import { Time } from "#components/ui/time";
import type { ArticleSummary } from "#db/articles/articles";

const WRITERS = { quoting: "Quoting writer", model: "Model writer", imported: "Imported" };

type Props = { articles: ArticleSummary[]; staleIds: Set<string>; canWrite: boolean };

export function ArticleList({ articles, staleIds, canWrite }: Props): ReactNode {
  return (
    <Rows label="Articles">
      {articles.map((article) => {
        const { id, title, author, writer, revision, savedAt, state } = article;
        const stale = staleIds.has(id);
        const detail = (
          <>
            <bdi>{author}</bdi> · {WRITERS[writer]} · revision {revision} · <Time at={savedAt} />
          </>
        );
        const chips = (
          <>
            {stale && state !== "signed" && <Chip tone="warn">Stale</Chip>}
            <StateChip state={state} stale={stale} />
          </>
        );
        return (
          <Row
            key={id}
            href={`/articles/${id}`}
            title={title}
            detail={detail}
            chips={chips}
            actions={canWrite && <Actions {...article} />}
          />
        );
      })}
    </Rows>
  );
}

function Actions({ id, title, archived }: ArticleSummary): ReactNode {
  const confirm = {
    title: "Delete this article?",
    body: `“${title}” is deleted for good, with its research, revisions and reviews, and its links stop working. Archiving keeps all of these.`,
    label: "Delete the article",
  };
  return (
    <>
      <ActionButton
        variant="quiet"
        size="small"
        action={act("articles.archive", { articleId: id, archived: !archived })}
      >
        {archived ? "Unarchive" : "Archive"}
      </ActionButton>
      <ActionButton variant="quiet" size="small" action={act("articles.remove", { articleId: id })} confirm={confirm}>
        Delete
      </ActionButton>
    </>
  );
}
