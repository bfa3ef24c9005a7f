import Link from "next/link";
import type { ReactNode } from "react";
import { LinkProgress } from "#components/ui/layout/link-progress";
import type { DocumentSummary } from "#lib/domain/library/library";
import { plural } from "#lib/domain/text/plural";
import { Table } from "../ui/table";
import { Time } from "../ui/time";

export function DocumentTable({ documents }: { documents: DocumentSummary[] }): ReactNode {
  return (
    <Table label="Documents">
      <thead>
        <tr>
          <th className="w-full">Document</th>
          <th className="max-sm:hidden">Passages</th>
          <th className="max-sm:hidden">Version</th>
          <th className="whitespace-nowrap">Cited by</th>
          <th className="max-md:hidden">Added</th>
        </tr>
      </thead>
      <tbody>
        {documents.map(({ id, title, origin, passages, version, articles, addedAt }) => (
          <tr key={id}>
            <td className="wrap-anywhere">
              <Link
                href={`/library/documents/${id}`}
                prefetch={false}
                dir="auto"
                className="font-medium font-serif text-base hover:underline"
              >
                {title}
                <LinkProgress />
              </Link>
              <p className="text-muted text-xs">{origin}</p>
            </td>
            <td className="text-muted tabular-nums max-sm:hidden">{passages.toLocaleString("en")}</td>
            <td className="text-muted tabular-nums max-sm:hidden">{version}</td>
            <td className="whitespace-nowrap text-muted">{articles ? plural(articles, "article") : "–"}</td>
            <td className="whitespace-nowrap text-muted text-xs max-md:hidden">
              <Time at={addedAt} />
            </td>
          </tr>
        ))}
      </tbody>
    </Table>
  );
}
