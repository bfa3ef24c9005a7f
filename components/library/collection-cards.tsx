import Link from "next/link";
import type { ReactNode } from "react";
import { LinkProgress } from "#components/ui/layout/link-progress";
import type { CollectionSummary } from "#lib/domain/library/library";
import { plural } from "#lib/domain/text/plural";
import { Time } from "../ui/time";

export function CollectionCards({ collections }: { collections: CollectionSummary[] }): ReactNode {
  return (
    <ul aria-label="Collections" className="grid gap-4 sm:grid-cols-2 lg:grid-cols-3">
      {collections.map(({ id, name, baseUrl, documents, changedAt }) => (
        <li key={id} className="relative flex min-w-0 flex-col gap-1 rounded-xl border bg-card p-4 hover:border-edge">
          <h2 dir="auto" className="font-semibold font-serif text-lg leading-snug">
            <Link href={`/library/${id}`} className="after:absolute after:inset-0">
              {name}
              <LinkProgress />
            </Link>
          </h2>
          <p>{plural(documents, "document")}</p>
          {baseUrl && <p className="truncate text-muted text-xs">{baseUrl}</p>}
          {changedAt && (
            <p className="mt-auto pt-2 text-muted text-xs">
              Last added to <Time at={changedAt} />
            </p>
          )}
        </li>
      ))}
    </ul>
  );
}
