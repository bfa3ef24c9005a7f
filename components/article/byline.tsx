import type { ReactNode } from "react";
import { StateChip } from "#components/audit/state-chip";
import { Chip } from "#components/ui/chip";
import { Time } from "#components/ui/time";
import type { Article } from "#lib/domain/article/article";
import type { ReviewState, SignOff } from "#lib/domain/review/review";

export const WRITERS: Record<Article["writer"], { name: string; how: string }> = {
  quoting: {
    name: "Quoting writer",
    how: "It chose sentences from the sources, word for word, with no language model.",
  },
  model: { name: "Model writer", how: "A language model wrote it from the cited facts." },
  imported: { name: "Imported", how: "It was written by Stanford’s knowledge-storm and brought here to be audited." },
};

type Props = {
  article: Pick<Article, "writer" | "number" | "savedAt" | "archived">;
  /** Null for an earlier revision, which has only its own sign-off. */
  state: ReviewState | null;
  stale: boolean;
  signOff: SignOff | null;
};

export function Byline({ article, state, stale, signOff }: Props): ReactNode {
  return (
    <p className="flex flex-wrap items-center gap-x-2 gap-y-1 text-muted">
      {state && <StateChip state={state} stale={stale} />}
      {article.archived && <Chip>Archived</Chip>}
      <span>
        {WRITERS[article.writer].name} · revision {article.number} · <Time at={article.savedAt} />
        {signOff?.revision === article.number && (
          <>
            {" · signed by "}
            <bdi>{signOff.name}</bdi>
            {signOff.outOfDate && `, but ${signOff.outOfDate}`}
          </>
        )}
      </span>
    </p>
  );
}
