import type { ReactNode } from "react";
import { Chip } from "#components/ui/chip";
import type { Turn } from "#lib/domain/run/research";

/** A question's search queries, each with the keywords that query expansion added. */
export function Queries({ queries, keywords }: Pick<Turn, "queries" | "keywords">): ReactNode {
  if (!queries.length) return null;
  return (
    <ul aria-label="Search queries" className="flex flex-wrap gap-1">
      {[...new Set(queries)].map((query) => (
        <li key={query} className="min-w-0">
          <Chip>
            {query}
            <span title="Added by query expansion" className="text-persona">
              {keywords[queries.indexOf(query)]?.map((keyword) => ` +${keyword}`).join("")}
            </span>
          </Chip>
        </li>
      ))}
    </ul>
  );
}
