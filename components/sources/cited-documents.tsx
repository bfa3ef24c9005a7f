import Link from "next/link";
import type { ReactNode } from "react";
import { Chip } from "#components/ui/chip";
import { EmptyState } from "#components/ui/empty-state";
import { Table } from "#components/ui/table";
import { Time } from "#components/ui/time";
import type { CitedSource } from "#lib/domain/article/cited-sources";
import type { StaleSentence } from "#lib/domain/review/stale";

export function CitedDocuments({ sources, stale }: { sources: CitedSource[]; stale: StaleSentence[] }): ReactNode {
  if (sources.length === 0) return <EmptyState title="This revision cites nothing" />;
  return (
    <Table label="Cited documents">
      <thead>
        <tr>
          <th>Document</th>
          <th className="max-sm:hidden">Version cited</th>
          <th>Citations</th>
        </tr>
      </thead>
      <tbody>
        {sources.map(({ document, origin, places }) => {
          const changed = new Set(
            stale.filter(({ documentId }) => documentId === document.id).map(({ factId }) => factId),
          );
          return (
            <tr key={document.id}>
              <td className="wrap-anywhere">
                <Link href={`/library/documents/${document.id}`} prefetch={false} className="link">
                  <bdi>{document.title}</bdi>
                </Link>
                {origin && <span className="block text-muted text-xs">{origin}</span>}
              </td>
              <td className="whitespace-nowrap text-muted max-sm:hidden">
                {document.version}, of <Time at={document.addedAt} />
              </td>
              <td className="whitespace-nowrap">
                {places.flatMap(({ numbers }) => numbers).length}{" "}
                {changed.size > 0 && <Chip tone="warn">{changed.size} stale</Chip>}
              </td>
            </tr>
          );
        })}
      </tbody>
    </Table>
  );
}
