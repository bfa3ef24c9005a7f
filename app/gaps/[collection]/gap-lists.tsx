import type { ReactNode } from "react";
import { act } from "#app/act";
import { GapCard } from "#components/gaps/gap-card";
import { QuestionList } from "#components/gaps/question-list";
import { Rows } from "#components/home/rows";
import { ActionButton } from "#components/ui/action-button";
import { ButtonLink, buttonClass } from "#components/ui/button";
import { EmptyState } from "#components/ui/empty-state";
import { Pager } from "#components/ui/layout/pager";
import { Tabs } from "#components/ui/layout/tabs";
import type { Gap, GapQuestion, GapReport } from "#lib/domain/gaps/gap";
import type { Collection } from "#lib/domain/library/library";

const PER_PAGE = 30;
const LISTS = {
  open: { label: "Open", empty: "The sources answer every question that has been checked." },
  closed: { label: "Closed", empty: "A gap moves here once a new or changed document answers it." },
  answered: { label: "Answered", empty: "The sources have answered none of the questions." },
  dismissed: {
    label: "Dismissed",
    empty: "Dismiss the gaps that no page should cover, and they stay out of the list.",
  },
};
type Name = keyof typeof LISTS;
const NAMES = Object.keys(LISTS) as Name[];

export const expertListHref = ({ name }: Collection, gap?: string): string =>
  `/api/gaps?${new URLSearchParams({ collection: name, format: "csv", ...(gap && { gap }) })}`;

type Props = { collection: Collection; report: GapReport; query: { show?: string; page?: string }; canWrite: boolean };

export function GapLists({ collection, report, query, canWrite }: Props): ReactNode {
  const shown = NAMES.find((name) => name === query.show) ?? "open";
  const pages = Math.ceil(report[shown].length / PER_PAGE);
  const page = Math.max(1, Math.min(pages, Math.trunc(Number(query.page)) || 1));
  const onPage = <Item,>(items: Item[]) => items.slice((page - 1) * PER_PAGE, page * PER_PAGE);
  const hrefOf = (name: Name) => `/gaps/${collection.id}?show=${name}`;

  const dismissal = (questions: GapQuestion[], dismissed: boolean) =>
    canWrite && (
      <ActionButton
        variant="quiet"
        size="small"
        action={act("gaps.dismiss", { collectionId: collection.id, keys: questions.map(({ key }) => key), dismissed })}
      >
        {dismissed ? "Dismiss" : "Bring back"}
      </ActionButton>
    );
  const actionsFor = (gap: Gap) => (
    <>
      {canWrite && (
        <ButtonLink size="small" href={`/new?collection=${collection.id}&gap=${gap.id}`}>
          Start an article
        </ButtonLink>
      )}
      <a href={expertListHref(collection, gap.id)} className={buttonClass({ size: "small" })}>
        List for an expert
      </a>
      {dismissal(gap.questions, true)}
    </>
  );

  function list(): ReactNode {
    if (!pages) return <EmptyState title="Nothing here">{LISTS[shown].empty}</EmptyState>;
    if (shown === "answered" || shown === "dismissed") {
      return (
        <QuestionList
          questions={onPage(report[shown])}
          action={(question) => shown === "dismissed" && dismissal([question], false)}
          className="divide-y rounded-xl border bg-card *:px-4 *:py-2"
        />
      );
    }
    return (
      <Rows label={`${LISTS[shown].label} gaps`}>
        {onPage(report[shown]).map((gap) => (
          <GapCard key={gap.id} gap={gap} closed={shown === "closed"} actions={shown === "open" && actionsFor(gap)} />
        ))}
      </Rows>
    );
  }

  const tabs = NAMES.map((name) => ({ href: hrefOf(name), label: LISTS[name].label, count: report.counts[name] }));
  return (
    <div>
      <Tabs label="Questions" tabs={tabs} current={hrefOf(shown)} className="-mt-2 mb-3" />
      {list()}
      <Pager page={page} pages={pages} href={(to) => `${hrefOf(shown)}&page=${to}`} />
    </div>
  );
}
