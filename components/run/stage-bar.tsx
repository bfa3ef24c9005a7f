import type { ReactNode } from "react";
import { ProgressBar } from "#components/ui/loading";
import type { Stage } from "#lib/domain/run/run-stages";

export function StageBar({ stages, live }: { stages: Stage[]; live: boolean }): ReactNode {
  const current = stages.find(({ progress }) => progress < 1);
  const named = current ?? stages.at(-1);
  return (
    <div className="mb-3">
      <ol aria-label="Stages" className="grid grid-cols-5 gap-1.5">
        {stages.map((stage) => (
          <li key={stage.name} aria-current={stage === current ? "step" : undefined} className="min-w-0">
            <ProgressBar label={stage.name} value={stage.progress} max={1} />
            <StageName stage={stage} current={stage === current} className="max-lg:hidden" />
          </li>
        ))}
      </ol>
      {named && <StageName stage={named} current className="lg:hidden" />}
      {/* The only part of a run that a screen reader hears unasked: five short lines. */}
      <p role="status" className="sr-only">
        {live && current && `Stage: ${current.name}`}
        {!current && "The article is ready."}
      </p>
    </div>
  );
}

function StageName({ stage, current, className }: { stage: Stage; current: boolean; className: string }): ReactNode {
  const look = current ? "font-semibold" : stage.progress < 1 ? "text-muted" : "";
  return (
    <p className={`mt-2 truncate ${className}`}>
      <span className={look}>{stage.name}</span> <span className="text-muted text-xs">{stage.detail}</span>
    </p>
  );
}
