import Link from "next/link";
import type { ReactNode } from "react";
import { quoteHref } from "#components/article/addresses";
import { ActionButton } from "#components/ui/action-button";
import { Card, Eyebrow } from "#components/ui/card";
import { Chip } from "#components/ui/chip";
import { Disclosure } from "#components/ui/disclosure";
import { Notice } from "#components/ui/notice";
import { Time } from "#components/ui/time";
import { type Entry, headlineOf, type Quote, type Right } from "#lib/domain/disagreements/entry";
import type { Outcome } from "#lib/domain/problem";
import { scopeOf } from "#lib/domain/run/research";
import { plural } from "#lib/domain/text/plural";
import { SettleForm } from "./settle-form";

const KINDS: Record<Entry["kind"], string> = {
  figure: "Different figures",
  negation: "One denies the other",
  address: "Different addresses",
  wording: "Different terms",
};

const OUTCOMES: Record<Right, string> = {
  first: "The first is right. This leaves the list when the second is mended.",
  second: "The second is right. This leaves the list when the first is mended.",
  both: "Both are right. This stays dismissed until either changes.",
};

function Placed({ quote }: { quote: Quote }): ReactNode {
  const { fact, passage, atIssue } = quote;
  const { start, end } = atIssue;
  return (
    <figure className="space-y-1.5">
      <blockquote dir="auto" lang={passage.document.language ?? undefined} className="font-serif text-base">
        {fact.quote.slice(0, start)}
        {end > start && <mark className="box-decoration-clone px-0.5">{fact.quote.slice(start, end)}</mark>}
        {fact.quote.slice(end)}
      </blockquote>
      <figcaption className="text-muted text-xs">
        <Link href={quoteHref(passage.document.id, fact)} prefetch={false} dir="auto" className="link">
          {scopeOf(quote).join(" › ")}
        </Link>
        <span className="mt-0.5 block">
          <bdi>{passage.document.origin}</bdi>
          {passage.page !== null && `, page ${passage.page}`}
        </span>
      </figcaption>
    </figure>
  );
}

function Side({
  name,
  quotes: [first, ...more],
  right,
}: {
  name: "first" | "second";
  quotes: Quote[];
  right?: Right;
}): ReactNode {
  return (
    <div className="min-w-0 space-y-2 rounded-lg border p-3">
      <div className="flex min-h-5 items-center gap-2">
        <Eyebrow as="h3">{name}</Eyebrow>
        {right === name && <Chip tone="good">Right</Chip>}
        {right && right !== name && right !== "both" && <Chip tone="bad">To mend</Chip>}
      </div>
      {first && <Placed quote={first} />}
      {more.length > 0 && (
        <Disclosure summary={`Also in ${plural(more.length, "other place")}`}>
          <div className="space-y-4">
            {more.map((quote) => (
              <Placed key={`${quote.passage.id}.${quote.fact.start}`} quote={quote} />
            ))}
          </div>
        </Disclosure>
      )}
    </div>
  );
}

type Props = {
  entry: Entry;
  href: string;
  settle(right: Right, note: string): Promise<Outcome>;
  reopen(): Promise<Outcome>;
};

export function EntryCard({ entry, href, settle, reopen }: Props): ReactNode {
  const { id, kind, sides, settlement } = entry;
  return (
    <Card className="space-y-3">
      <div className="flex flex-wrap items-baseline justify-between gap-x-4 gap-y-1">
        <h2 dir="auto" className="min-w-0 font-semibold font-serif text-lg">
          <Link href={href} prefetch={false} className="hover:underline">
            {headlineOf(entry)}
          </Link>
        </h2>
        <Chip>{KINDS[kind]}</Chip>
      </div>
      <div className="grid gap-3 md:grid-cols-2">
        <Side name="first" quotes={sides[0]} right={settlement?.right} />
        <Side name="second" quotes={sides[1]} right={settlement?.right} />
      </div>
      {settlement ? (
        <Notice
          tone="neutral"
          title={OUTCOMES[settlement.right]}
          actions={
            <ActionButton size="small" action={reopen}>
              Reopen
            </ActionButton>
          }
        >
          {settlement.note && <p dir="auto">{settlement.note}</p>}
          Settled by <bdi>{settlement.name}</bdi>, <Time at={settlement.at} />
        </Notice>
      ) : (
        <SettleForm id={id} settle={settle} />
      )}
    </Card>
  );
}
