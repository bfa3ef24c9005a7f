import type { ReactNode } from "react";
import { act } from "#app/act";
import { ActionButton } from "#components/ui/action-button";
import { AutoRefresh } from "#components/ui/auto-refresh";
import { Loading } from "#components/ui/loading";
import { Notice } from "#components/ui/notice";
import { runsOfArticle } from "#db/runs/runs";
import type { Article } from "#lib/domain/article/article";
import { claimsOf } from "#lib/domain/article/body";
import { plural } from "#lib/domain/text/plural";

/** Says what the worker is still doing to the article, and keeps the page fresh until it has finished. */
export async function Checking({ article }: { article: Article }): Promise<ReactNode> {
  if (article.number !== article.latestRevision) return null;
  const claims = claimsOf(article.sections);
  const left = claims.filter(({ sentence }) => !article.findings[sentence.id]).length;
  const runs = (await runsOfArticle(article.id)).filter(
    ({ task }) => task.kind !== "question" && task.kind !== "rewrite",
  );
  const active = runs.filter(({ status }) => status === "queued" || status === "running");
  const refreshing = active.some(({ task }) => task.kind === "refresh");
  const last = runs.at(-1);
  const cause = last?.status === "failed" || last?.status === "paused" ? last.message : null;

  if (refreshing || (active.length > 0 && left > 0)) {
    return (
      <div role="status" className="print:hidden">
        <Loading>
          {refreshing
            ? "Updating the research…"
            : `Checking sentences: ${claims.length - left} of ${claims.length} done`}
        </Loading>
        <AutoRefresh seconds={1.5} />
      </div>
    );
  }
  // A check also looks again at the scope and the conflicts of sentences that have their verdict.
  if (active.length > 0) return <AutoRefresh />;
  const lastCheck = runs.findLast(({ task }) => task.kind === "check");
  if (left > 0 || (lastCheck && lastCheck.status !== "done")) {
    const again = (
      <ActionButton size="small" action={act("review.check", { articleId: article.id })}>
        Check now
      </ActionButton>
    );
    return (
      <Notice tone="warn" className="print:hidden" actions={again}>
        {left > 0 ? `${plural(left, "sentence has", "sentences have")} not been checked.` : "The last check broke off."}{" "}
        {cause}
      </Notice>
    );
  }
  return (
    cause &&
    last?.task.kind === "refresh" && (
      <Notice tone="bad" title="The research could not be updated" className="print:hidden">
        {cause}
      </Notice>
    )
  );
}
