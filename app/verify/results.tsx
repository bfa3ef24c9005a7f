import type { ReactNode } from "react";
import { NameFilter } from "#components/library/name-filter";
import { EmptyState } from "#components/ui/empty-state";
import { Pager } from "#components/ui/layout/pager";
import { Tabs } from "#components/ui/layout/tabs";
import { ContradictionList } from "#components/verify/contradiction-list";
import { PageList } from "#components/verify/page-list";
import type { PageSummary } from "#lib/domain/verification/verified-page";
import { openContradictions } from "#lib/verify/jobs/results";

export type ResultsQuery = Partial<Record<"show" | "name" | "page", string | string[]>>;
type View = "contradictions" | "flagged" | "all";
/** `first` is shown unless the address names another view, or it is empty. */
type Props = { path: string; pages: PageSummary[]; query: ResultsQuery; first: View };

const PAGE_SIZE = 25;
const LABELS: Record<View, string> = { contradictions: "Contradictions", flagged: "Flagged pages", all: "All pages" };

/** Verified pages, worst first, and the contradictions in them. */
export async function Results({ path, pages, query, first }: Props): Promise<ReactNode> {
  const name = String(query.name ?? "").trim();
  const all = pages.filter((page) => `${page.title} ${page.name}`.toLowerCase().includes(name.toLowerCase()));
  const flagged = all.filter(({ openFlags }) => openFlags > 0);
  const contradictions = all.reduce((sum, page) => sum + page.contradictions, 0);
  const counts = { contradictions, flagged: flagged.length, all: all.length };
  const views = Object.keys(LABELS) as View[];
  const show = views.find((view) => view === query.show) ?? (counts[first] ? first : "all");
  const last = Math.ceil(counts[show] / PAGE_SIZE);
  const page = Math.max(1, Math.min(last, Math.trunc(Number(query.page)) || 1));
  const [from, to] = [(page - 1) * PAGE_SIZE, page * PAGE_SIZE];
  const href = (show: View, page = 1) =>
    `${path}?${new URLSearchParams({ show, ...(name && { name }), ...(page > 1 && { page: String(page) }) })}#results`;
  return (
    <div id="results" className="scroll-mt-14">
      <div className="mb-3 flex flex-wrap items-center justify-between gap-x-6 gap-y-2">
        <Tabs
          label="Results"
          current={href(show)}
          tabs={views.map((view) => ({ href: href(view), label: LABELS[view], count: counts[view] }))}
        />
        <NameFilter action={path} name={name} kept={{ show }} />
      </div>
      {counts[show] === 0 ? (
        <EmptyState
          title={
            all.length === 0
              ? "No page has that in its title or path"
              : `No open ${show === "flagged" ? "flags" : "contradictions"}`
          }
        />
      ) : show === "contradictions" ? (
        <ContradictionList rows={await openContradictions(all, from, to)} />
      ) : (
        <PageList pages={(show === "all" ? all : flagged).slice(from, to)} />
      )}
      <Pager page={page} pages={last} href={(number) => href(show, number)} />
    </div>
  );
}
