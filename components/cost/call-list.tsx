import Link from "next/link";
import type { ReactNode } from "react";
import { type CallSummary, JOBS } from "#lib/domain/models/call";
import { dollars } from "#lib/domain/models/money";
import { Chip } from "../ui/chip";
import { Table } from "../ui/table";

export function CallOutcome({ call: { status, error, cutOff } }: { call: CallSummary }): ReactNode {
  if (status === "sent") return <Chip tone="info">Under way</Chip>;
  if (status === "failed") return <Chip tone="bad">Failed</Chip>;
  if (error) return <Chip tone="warn">Not usable</Chip>;
  return cutOff ? <Chip tone="warn">Cut off</Chip> : <Chip tone="good">Answered</Chip>;
}

export function duration({ milliseconds }: CallSummary): string {
  return milliseconds === null ? "–" : `${(milliseconds / 1000).toFixed(1)} s`;
}

export function tokenCount(call: CallSummary, field: "inputTokens" | "outputTokens"): string {
  return `${call.estimated ? "≈ " : ""}${call[field].toLocaleString("en")}`;
}

export function CallList({ calls }: { calls: CallSummary[] }): ReactNode {
  const priced = calls.some(({ cost }) => cost !== null);
  const figure = "whitespace-nowrap text-end! tabular-nums";
  return (
    <Table label="Model calls">
      <thead>
        <tr>
          <th>Step</th>
          <th>Model</th>
          <th>Outcome</th>
          <th className={figure}>Tokens in</th>
          <th className={figure}>Tokens out</th>
          <th className={figure}>Time</th>
          {priced && <th className={figure}>Cost</th>}
        </tr>
      </thead>
      <tbody>
        {calls.map((call) => (
          <tr key={call.id}>
            <td className="whitespace-nowrap">
              <Link href={`/runs/${call.runId}/calls/${call.id}`} prefetch={false} className="link">
                {JOBS[call.job].title}{" "}
              </Link>{" "}
              <span className="text-muted text-xs">{call.step}</span>{" "}
              {(call.kind === "re-ask" || call.kind === "retry") && <Chip>{call.kind}</Chip>}
            </td>
            <td className="max-w-56 truncate text-muted" title={call.model}>
              {call.model} ({JOBS[call.job].tier})
            </td>
            <td className="whitespace-nowrap" title={call.error ?? undefined}>
              <CallOutcome call={call} />
            </td>
            <td className={figure}>{tokenCount(call, "inputTokens")}</td>
            <td className={figure}>{tokenCount(call, "outputTokens")}</td>
            <td className={figure}>{duration(call)}</td>
            {priced && (
              <td className={figure}>{call.cost === null || call.status === "sent" ? "–" : dollars(call.cost)}</td>
            )}
          </tr>
        ))}
      </tbody>
    </Table>
  );
}
