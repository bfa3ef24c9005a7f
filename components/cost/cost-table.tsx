import type { ReactNode } from "react";
import { STAGES } from "#lib/domain/models/call";
import { type Figures, type StageFigures, totalOf } from "#lib/domain/models/cost";
import { TIERS } from "#lib/domain/models/model-settings";
import { dollars } from "#lib/domain/models/money";

type Props = { estimate: StageFigures[] | null; spent?: StageFigures[] };
type Column = { name: string; real(figures: Figures): string; planned?(figures: Figures): string };

/** An estimate is not known to the token. */
export function roughly(tokens: number): string {
  return tokens.toLocaleString("en", { maximumSignificantDigits: 2 });
}

const tokens = (name: string, field: "inputTokens" | "outputTokens"): Column => ({
  name,
  real: (figures) => figures[field].toLocaleString("en"),
  planned: (figures) => roughly(figures[field]),
});
const COUNTS: Column[] = [
  { name: "Calls", real: ({ calls }) => String(calls) },
  tokens("Tokens in", "inputTokens"),
  tokens("Tokens out", "outputTokens"),
];
const MONEY: Column = { name: "Cost", real: ({ cost }) => (cost === null ? "–" : dollars(cost)) };

/** By stage and by tier. With both, each real figure has its estimate below it. */
export function CostTable({ estimate, spent }: Props): ReactNode {
  const all = [...(estimate ?? []), ...(spent ?? [])];
  const columns = all.some(({ cost }) => cost !== null) ? [...COUNTS, MONEY] : COUNTS;

  function row(name: string, holds: (figures: StageFigures) => boolean, className = ""): ReactNode {
    if (!all.some(holds)) return null;
    const [planned, real] = [estimate, spent].map((rows) => rows && totalOf(rows.filter(holds)));
    return (
      <tr key={name} className={`border-t align-baseline ${className}`}>
        <th scope="row" className="py-1.5 text-start [font-weight:inherit]">
          {name}
        </th>
        {columns.map((column) => (
          <td key={column.name} className="py-1.5 ps-3 text-end">
            {real && column.real(real)}
            {planned && (
              <span className={real ? "block font-normal text-muted" : undefined}>
                {real && <span className="sr-only">estimated </span>}
                {(column.planned ?? column.real)(planned)}
              </span>
            )}
          </td>
        ))}
      </tr>
    );
  }

  return (
    <table aria-label="Cost by stage" className="w-full text-xs tabular-nums">
      {estimate && spent && (
        <caption className="caption-bottom pt-2 text-start text-muted">The estimate is below each figure.</caption>
      )}
      <thead className="text-muted">
        <tr className="align-bottom">
          <th className="pb-1.5 text-start font-medium">Stage</th>
          {columns.map(({ name }) => (
            <th key={name} className="ps-3 pb-1.5 text-end font-medium">
              {name}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {TIERS.flatMap((tier) => [
          ...STAGES.map((stage) => row(stage, (figures) => figures.stage === stage && figures.tier === tier)),
          row(tier === "fast" ? "Fast model" : "Strong model", (figures) => figures.tier === tier, "font-medium"),
        ])}
        {row("Total", () => true, "font-semibold")}
      </tbody>
    </table>
  );
}
