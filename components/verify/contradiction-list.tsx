import Link from "next/link";
import type { ReactNode } from "react";
import { quoteHref } from "#components/article/addresses";
import { Eyebrow } from "#components/ui/card";
import { placeOf } from "#lib/domain/article/cited-sources";
import { type PageRow, pageHref, placeOnPage } from "#lib/domain/verification/verified-page";

function Side({ title, quote, href, place }: Record<"title" | "quote" | "href" | "place", string>): ReactNode {
  return (
    <div className="min-w-0">
      <Eyebrow>{title}</Eyebrow>
      <blockquote dir="auto" className="my-0.5 line-clamp-6 font-serif text-base">
        {quote}
      </blockquote>
      <Link href={href} prefetch={false} className="link text-xs">
        <bdi>{place}</bdi>
      </Link>
    </div>
  );
}

/** Both sides of each, across pages. The page's side leads to the desk. */
export function ContradictionList({ rows }: { rows: PageRow[] }): ReactNode {
  return (
    <ul aria-label="Contradictions" className="divide-y rounded-xl border bg-card">
      {rows.map((row) => {
        const {
          pageId,
          name,
          sentence,
          evidence: [source],
          finding,
        } = row;
        return (
          <li key={`${pageId}/${sentence.id}`} className="grid gap-x-8 gap-y-2 px-4 py-3.5 md:grid-cols-2">
            <p dir="auto" className="col-span-full font-medium text-bad">
              {finding?.reason}
            </p>
            <Side
              title="The page says"
              quote={sentence.text}
              href={pageHref(pageId, sentence.id)}
              place={placeOnPage(name, row)}
            />
            {source && (
              <Side
                title="The source says"
                quote={source.fact.quote}
                href={quoteHref(source.passage.document.id, source.fact)}
                place={[source.passage.document.origin, placeOf(source.passage)].filter(Boolean).join(" › ")}
              />
            )}
          </li>
        );
      })}
    </ul>
  );
}
