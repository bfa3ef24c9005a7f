import Link from "next/link";
import type { ReactNode } from "react";
import { sentenceHref } from "#components/article/addresses";
import { StaleWording } from "#components/audit/stale-wording";
import { Card } from "#components/ui/card";
import { Notice } from "#components/ui/notice";
import type { StaleSentence } from "#lib/domain/review/stale";
import { plural } from "#lib/domain/text/plural";

export function StaleSentences({ stale }: { stale: StaleSentence[] }): ReactNode {
  const bySentence = [...Map.groupBy(stale, ({ sentenceId }) => sentenceId)];
  if (bySentence.length === 0) return <Notice tone="good">Every cited passage still stands in its source.</Notice>;
  return (
    <Card title={plural(bySentence.length, "stale sentence")}>
      <ul className="divide-y">
        {bySentence.map(([sentenceId, citations]) => (
          <li key={sentenceId} className="grid gap-2 py-4 first:pt-0 last:pb-0">
            <p dir="auto" className="min-w-0 font-serif text-base wrap-anywhere">
              {citations[0]?.sentence}{" "}
              <Link
                href={sentenceHref(citations[0]?.articleId ?? "", sentenceId)}
                prefetch={false}
                className="link whitespace-nowrap font-sans text-xs"
              >
                Open in the audit
              </Link>
            </p>
            {citations.map((citation) => (
              <StaleWording key={citation.factId} citation={citation} />
            ))}
          </li>
        ))}
      </ul>
    </Card>
  );
}
