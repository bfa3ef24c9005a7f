import type { ReactNode } from "react";
import { Chip } from "#components/ui/chip";
import type { Keyword } from "#lib/domain/search/expander";

export function Keywords({ keywords }: { keywords: Keyword[] }): ReactNode {
  return (
    <>
      <ul aria-label="Keywords" className="flex flex-wrap gap-1.5">
        {keywords.map(({ term, word, weight, added }) => (
          <li key={term}>
            <Chip tone={added ? "info" : "neutral"}>
              {added ? `+${word}` : word} <span className="tabular-nums">{weight.toFixed(2)}</span>
            </Chip>
          </li>
        ))}
      </ul>
      <p className="mt-3 text-muted text-xs">
        Each word of the query weighs 1. A keyword with + is new; the others add weight to the query’s own words.
      </p>
    </>
  );
}
