import Link from "next/link";
import type { ReactNode } from "react";
import { Chip } from "#components/ui/chip";
import type { Passage } from "#lib/domain/library/document";
import { excerpt } from "#lib/domain/search/excerpt";

type Props = {
  label: string;
  passages: Passage[];
  /** The query and its keywords, whose words are marked. */
  marked: string;
  /** Passage ids in an earlier order. With it, each result says how it moved. */
  before?: string[];
};

function Move({ from, to }: { from: number; to: number }): ReactNode {
  if (from === to) return null;
  if (from < 0) return <Chip tone="good">New</Chip>;
  return <Chip tone={from > to ? "good" : "neutral"}>{`${from > to ? "Up" : "Down"} from ${from + 1}`}</Chip>;
}

export function HitList({ label, passages, marked, before }: Props): ReactNode {
  if (!passages.length) return <p className="text-muted text-sm">No passage holds these words.</p>;
  return (
    <ol aria-label={label} className="divide-y divide-line">
      {passages.map(({ id, document, headings, page, text }, at) => (
        <li key={id} className="flex gap-3 py-3 first:pt-0 last:pb-0">
          <span className="w-5 shrink-0 pt-0.5 text-right text-muted text-xs tabular-nums">{at + 1}</span>
          <div className="wrap-anywhere min-w-0 flex-1">
            <div className="flex flex-wrap items-baseline justify-between gap-x-3">
              <Link
                href={`/library/documents/${document.id}?passage=${id}`}
                prefetch={false}
                className="font-medium text-accent text-sm hover:underline"
              >
                {[...new Set([document.title, ...headings])].join(" › ")}
              </Link>
              {before && <Move from={before.indexOf(id)} to={at} />}
            </div>
            <p className="text-muted text-xs">{page ? `${document.origin}, page ${page}` : document.origin}</p>
            <p dir="auto" lang={document.language ?? undefined} className="mt-1 font-serif leading-relaxed">
              {excerpt(text, marked, document.language).map((part) =>
                part.marked ? (
                  <mark key={part.start} className="rounded-xs bg-accent-soft text-ink">
                    {part.text}
                  </mark>
                ) : (
                  part.text
                ),
              )}
            </p>
          </div>
        </li>
      ))}
    </ol>
  );
}
