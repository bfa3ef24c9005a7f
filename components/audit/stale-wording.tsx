import { diffWordsWithSpace } from "diff";
import Link from "next/link";
import type { ReactNode } from "react";
import { quoteHref } from "#components/article/addresses";
import { inOrder } from "#components/article/rich-text";
import { Eyebrow } from "#components/ui/card";
import { Notice } from "#components/ui/notice";
import { type StaleSentence, sidesOf } from "#lib/domain/review/stale";

const TITLES: Record<StaleSentence["kind"], string> = {
  changed: "The source has changed",
  removed: "The source no longer says this",
  context: "The words now stand under another heading or lead-in",
};

function Side({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div className="min-w-0 rounded-md bg-card p-2.5 text-ink">
      <Eyebrow>{title}</Eyebrow>
      <p dir="auto" className="mt-1 font-serif text-[0.9375rem]">
        {children}
      </p>
    </div>
  );
}

/** The old and the new wording side by side, with what differs marked. */
export function StaleWording({ citation }: { citation: StaleSentence }): ReactNode {
  const { kind, oldQuote, added: addition, title, newDocumentId, places } = citation;
  const [before, after] = sidesOf(citation);
  const onlyAdded = Boolean(addition) && before === after;
  const parts = (after && diffWordsWithSpace(before, after, { maxEditLength: 400 })) || null;
  const was = parts?.map(
    ({ value, added, removed }): ReactNode => (removed ? <del className="bg-bad-soft">{value}</del> : !added && value),
  );
  const now = parts?.map(
    ({ value, added, removed }): ReactNode => (added ? <ins className="bg-good-soft">{value}</ins> : !removed && value),
  );
  return (
    <Notice tone="warn" title={onlyAdded ? "The source has new words beside this" : TITLES[kind]}>
      <div className="my-2 grid grid-cols-2 gap-2">
        {!onlyAdded && <Side title="Was">{was ? inOrder(was) : before}</Side>}
        {!onlyAdded && <Side title="Now">{now ? inOrder(now) : (after ?? <i className="text-muted">Removed</i>)}</Side>}
        {addition && <Side title="Quoted">{oldQuote}</Side>}
        {addition && (
          <Side title="Added">
            <ins className="whitespace-pre-line bg-good-soft">{addition}</ins>
          </Side>
        )}
      </div>
      {newDocumentId ? (
        <Link
          href={places[0] ? quoteHref(newDocumentId, places[0]) : `/library/documents/${newDocumentId}`}
          prefetch={false}
          className="underline"
        >
          Open the new version of <bdi>{title}</bdi>
        </Link>
      ) : (
        <>
          <bdi>{title}</bdi> has been removed.
        </>
      )}
    </Notice>
  );
}
