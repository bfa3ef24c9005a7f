import type { ReactNode } from "react";
import { StateChip } from "#components/audit/state-chip";
import { Row, Rows } from "#components/home/rows";
import { Chip } from "#components/ui/chip";
import { Time } from "#components/ui/time";
import { plural } from "#lib/domain/text/plural";
import { type PageSummary, pageHref } from "#lib/domain/verification/verified-page";

const CHANGES = { page: "Page changed", sources: "Sources changed" };

function Chips({ openFlags, contradictions, changed, state }: PageSummary): ReactNode {
  const others = openFlags - contradictions;
  return (
    <div className="flex flex-wrap gap-1.5">
      {contradictions > 0 && <Chip tone="bad">{plural(contradictions, "contradiction")}</Chip>}
      {others > 0 && <Chip tone="warn">{plural(others, contradictions ? "other flag" : "open flag")}</Chip>}
      {openFlags === 0 && <Chip tone="good">No open flags</Chip>}
      {changed && <Chip tone="info">{CHANGES[changed]}</Chip>}
      {state !== "draft" && <StateChip state={state} />}
    </div>
  );
}

export function PageList({ pages }: { pages: PageSummary[] }): ReactNode {
  return (
    <Rows label="Verified pages">
      {pages.map((page) => (
        <Row
          key={page.id}
          href={pageHref(page.id)}
          title={page.title}
          detail={
            <>
              <bdi>{page.name}</bdi> · against <bdi>{page.collection ?? "a deleted collection"}</bdi> ·{" "}
              <Time at={page.verifiedAt} />
              {page.dismissed > 0 && ` · ${page.dismissed} dismissed`}
            </>
          }
          chips={<Chips {...page} />}
        />
      ))}
    </Rows>
  );
}
