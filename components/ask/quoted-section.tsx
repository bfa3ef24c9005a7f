import Link from "next/link";
import type { ReactNode } from "react";
import { quoteHref } from "#components/article/addresses";
import type { Quotation } from "#lib/domain/ask/answer";
import { sectionOf } from "#lib/domain/gaps/gap";

export function SectionLink({ quotation }: { quotation: Quotation }): ReactNode {
  return (
    <Link prefetch={false} href={quoteHref(quotation.documentId, quotation)} className="link">
      <bdi>{sectionOf(quotation)}</bdi>
    </Link>
  );
}

export function QuotedSection({ quotation }: { quotation: Quotation }): ReactNode {
  return (
    <li className="min-w-0">
      <SectionLink quotation={quotation} />
      <blockquote dir="auto" className="mt-1 whitespace-pre-line border-s-2 ps-3 font-serif text-base text-muted">
        {quotation.quote}
      </blockquote>
    </li>
  );
}

export const placeKey = ({ passageId, start, end }: Quotation): string => `${passageId}:${start}:${end}`;
