import type { ReactNode } from "react";
import { type RunCost, totalOf } from "#lib/domain/models/cost";
import { dollars } from "#lib/domain/models/money";
import { plural } from "#lib/domain/text/plural";
import { roughly } from "./cost-table";

const counted = (count: number, one: string, many?: string) => (count ? [plural(count, one, many)] : []);

export function CostSummary({ cost: { estimate, spent, usage, spendingCap } }: { cost: RunCost }): ReactNode {
  const total = totalOf(spent);
  const planned = estimate?.total;
  const extras = [...counted(usage.reAsks, "re-ask"), ...counted(usage.retries, "retry", "retries")];
  const figures = [
    {
      name: "Calls",
      value: String(total.calls),
      notes: [planned && `of at most ${planned.calls}`, extras.length > 0 && `plus ${extras.join(" and ")}`],
    },
    {
      name: "Tokens",
      value: (total.inputTokens + total.outputTokens).toLocaleString("en"),
      notes: [planned && `of about ${roughly(planned.inputTokens + planned.outputTokens)}`],
    },
    usage.cost !== null && {
      name: total.cost === null ? "Cost of priced calls" : "Cost",
      value: dollars(usage.cost),
      notes: [planned?.cost && `of about ${dollars(planned.cost)}`, spendingCap && `cap ${dollars(spendingCap)}`],
    },
  ];
  return (
    <dl className="flex flex-wrap gap-x-6 gap-y-4 md:flex-col">
      {figures.map(
        (figure) =>
          figure && (
            <div key={figure.name}>
              <dt className="text-muted text-xs">{figure.name}</dt>
              <dd className="font-semibold text-lg tabular-nums">{figure.value}</dd>
              <dd className="text-muted text-xs">{figure.notes.filter(Boolean).join(", ")}</dd>
            </div>
          ),
      )}
    </dl>
  );
}
