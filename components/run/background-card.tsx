import type { ReactNode } from "react";
import { Card } from "#components/ui/card";
import type { RunView } from "#lib/domain/run/run-view";

/** What the personas were drawn from. */
export function BackgroundCard({ subjects, exemplars }: Pick<RunView, "subjects" | "exemplars">): ReactNode {
  const rows = [
    { name: "Related subjects", values: subjects },
    { name: "Tables of contents read", values: exemplars.map(({ title }) => title) },
  ].filter(({ values }) => values.length);
  if (!rows.length) return null;
  return (
    <Card title="Behind the perspectives">
      <dl className="space-y-2">
        {rows.map(({ name, values }) => (
          <div key={name}>
            <dt className="text-muted text-xs">{name}</dt>
            <dd dir="auto">{values.join(" · ")}</dd>
          </div>
        ))}
      </dl>
    </Card>
  );
}
