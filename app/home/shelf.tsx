import Form from "next/form";
import type { ReactNode } from "react";
import { Button } from "#components/ui/button";
import { EmptyState } from "#components/ui/empty-state";
import { TextField } from "#components/ui/field";
import { Pager } from "#components/ui/layout/pager";
import { Tabs } from "#components/ui/layout/tabs";
import { listArticles } from "#db/articles/articles";
import { countByReviewState } from "#db/articles/reviews";
import { reviewStateSchema } from "#lib/domain/review/review";
import { staleArticleIds } from "#lib/staleness/staleness";
import { ArticleList } from "./article-list";

const PAGE_SIZE = 25;

const QUEUES = {
  all: { label: "All", empty: "Articles appear here once a run has written them." },
  draft: { label: "Draft", empty: "No article is being drafted." },
  "in-review": { label: "In review", empty: "Nothing waits for a reviewer." },
  returned: { label: "Returned", empty: "No article has been returned for changes." },
  signed: { label: "Signed", empty: "No article has been signed off." },
  stale: { label: "Stale", empty: "No cited passage has changed in the library." },
  archived: { label: "Archived", empty: "Archived articles keep their links, and leave the other lists." },
};
type Queue = keyof typeof QUEUES;
const QUEUE_NAMES = Object.keys(QUEUES) as Queue[];

export type ShelfQuery = Partial<Record<"queue" | "q" | "page", string | string[]>>;

function hrefOf(queue: Queue, search: string, page = 1): string {
  const query = new URLSearchParams({
    ...(queue !== "all" && { queue }),
    ...(search && { q: search }),
    ...(page > 1 && { page: String(page) }),
  });
  return query.size ? `/?${query}` : "/";
}

/** The articles: by queue, searched and paged. */
export async function Shelf({ query, canWrite }: { query: ShelfQuery; canWrite: boolean }): Promise<ReactNode> {
  const queue = QUEUE_NAMES.find((name) => name === query.queue) ?? "all";
  const search = typeof query.q === "string" ? query.q.trim() : "";
  const staleIds = [...(await staleArticleIds())];
  const byState = await countByReviewState();
  const counts: Record<Queue, number> = {
    ...byState,
    all: Object.values(byState).reduce((sum, count) => sum + count),
    stale: (await listArticles({ ids: staleIds, limit: 0 })).total,
    archived: (await listArticles({ archived: true, limit: 0 })).total,
  };

  const filter = {
    search,
    archived: queue === "archived",
    state: reviewStateSchema.safeParse(queue).data,
    ids: queue === "stale" ? staleIds : undefined,
  };
  const total = search ? (await listArticles({ ...filter, limit: 0 })).total : counts[queue];
  const pages = Math.ceil(total / PAGE_SIZE);
  const page = Math.max(1, Math.min(pages, Math.trunc(Number(query.page)) || 1));
  const { articles } = await listArticles({ ...filter, limit: PAGE_SIZE, offset: (page - 1) * PAGE_SIZE });

  const tabs = QUEUE_NAMES.map((name) => ({
    href: hrefOf(name, search),
    label: QUEUES[name].label,
    count: counts[name],
  }));
  return (
    <>
      <div className="mb-3 flex flex-wrap items-center justify-between gap-x-6 gap-y-2">
        <Tabs label="Queues" tabs={tabs} current={hrefOf(queue, search)} />
        <Form prefetch={false} action="/" role="search" className="flex flex-1 basis-60 gap-2 lg:max-w-72">
          {queue !== "all" && <input type="hidden" name="queue" value={queue} />}
          <TextField
            key={search}
            type="search"
            name="q"
            label="Search titles and topics"
            hideLabel
            placeholder="Titles and topics"
            maxLength={300}
            defaultValue={search}
            className="flex-1"
          />
          <Button type="submit">Search</Button>
        </Form>
      </div>
      {articles.length ? (
        <ArticleList articles={articles} staleIds={new Set(staleIds)} canWrite={canWrite} />
      ) : (
        <EmptyState title={search ? "No article matches" : "Nothing here"}>
          {search
            ? "Every word must be in the title or the topic. Try fewer words, or another list."
            : QUEUES[queue].empty}
        </EmptyState>
      )}
      <Pager page={page} pages={pages} href={(number) => hrefOf(queue, search, number)} />
    </>
  );
}
