import type { ReactNode } from "react";
import { Chip, type Tone } from "#components/ui/chip";
import type { RunStatus } from "#lib/domain/run/run";

const STATUSES: Record<RunStatus, [label: string, tone: Tone]> = {
  queued: ["Queued", "neutral"],
  running: ["Running", "info"],
  waiting: ["Waiting for approval", "warn"],
  paused: ["Paused", "warn"],
  done: ["Done", "good"],
  "no-evidence": ["No evidence", "warn"],
  failed: ["Failed", "bad"],
  cancelled: ["Cancelled", "neutral"],
};

export function StatusChip({ status }: { status: RunStatus }): ReactNode {
  const [label, tone] = STATUSES[status];
  return (
    <Chip tone={tone} className="shrink-0 font-medium">
      {label}
    </Chip>
  );
}
