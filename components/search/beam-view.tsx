"use client";

import { type ReactNode, useState } from "react";
import { ActionButton } from "#components/ui/action-button";
import { Button } from "#components/ui/button";
import { Chip } from "#components/ui/chip";
import { Table } from "#components/ui/table";
import type { Outcome } from "#lib/domain/problem";
import type { BeamTrace } from "#lib/domain/search/expander";

function Steps({ trace: { startReward, best, steps } }: { trace: BeamTrace }): ReactNode {
  const [at, setAt] = useState(0);
  const go = (step: number) => setAt(Math.min(steps.length - 1, Math.max(0, step)));
  return (
    <div className="space-y-3">
      <p className="text-sm">
        The query alone has a reward of {startReward.toFixed(3)}. The best prefix, at step {best.words.length}, has{" "}
        {best.reward.toFixed(3)}: <strong className="font-medium">{best.words.join(" ")}</strong>
      </p>
      <div className="flex flex-wrap items-center gap-2">
        <Button size="small" aria-disabled={at === 0} onClick={() => go(at - 1)}>
          Previous step
        </Button>
        <span role="status" className="text-sm tabular-nums">
          Step {at + 1} of {steps.length}
        </span>
        <Button size="small" aria-disabled={at === steps.length - 1} onClick={() => go(at + 1)}>
          Next step
        </Button>
      </div>
      <Table label="Continuations">
        <thead>
          <tr>
            <th>Keywords so far</th>
            <th>nDCG@100</th>
            <th>Reward</th>
            <th>Fate</th>
          </tr>
        </thead>
        <tbody>
          {steps[at]?.map(({ words, ndcg, reward, kept }) => (
            <tr key={words.join(" ")} className={kept ? undefined : "text-muted"}>
              <td>
                {words.slice(0, -1).join(" ")} <strong className="font-semibold">{words.at(-1)}</strong>
              </td>
              <td className="tabular-nums">{ndcg.toFixed(3)}</td>
              <td className="tabular-nums">{reward.toFixed(3)}</td>
              <td>
                <Chip tone={kept ? "good" : "neutral"}>{kept ? "Kept" : "Pruned"}</Chip>
              </td>
            </tr>
          ))}
        </tbody>
      </Table>
    </div>
  );
}

export function BeamView({ traceBeam }: { traceBeam: () => Promise<Outcome<BeamTrace>> }): ReactNode {
  const [trace, setTrace] = useState<BeamTrace | null>(null);
  return (
    <div className="space-y-3">
      <p className="text-muted text-sm">
        The paper’s way of finding good keywords: add one at a time, score every continuation against a model’s labels,
        and keep the best five. An ordinary search needs no labels and no beam.
      </p>
      {trace ? (
        <Steps trace={trace} />
      ) : (
        <ActionButton action={traceBeam} onDone={setTrace} pendingLabel="Labelling and searching…">
          Show the beam step by step
        </ActionButton>
      )}
    </div>
  );
}
