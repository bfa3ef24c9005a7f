import { useOptimistic, useState } from "react";
import type { Outcome } from "#lib/domain/problem";
import { type RunView, waitingFor } from "#lib/domain/run/run-view";

type Stop = ReturnType<typeof waitingFor>;
type Approve<Value> = (value: Value) => Promise<Outcome>;

type Watched = {
  /** The stop that this tab was showing when another tab or person approved it. */
  approvedElsewhere: Stop;
  fromHere: <Value>(approve: Approve<Value>) => Approve<Value>;
};

export function useStop(view: RunView): Watched {
  const waiting = waitingFor(view);
  const [shown, setShown] = useState({ waiting, last: waiting, approved: false });
  if (waiting !== shown.waiting) setShown({ ...shown, waiting, ...(waiting && { last: waiting, approved: false }) });
  // The run may move on before the answer to this tab's own approval is here.
  const [sending, setSending] = useOptimistic(false);
  const own = sending || shown.approved;
  return {
    approvedElsewhere: waiting || own || view.status === "cancelled" ? null : shown.last,
    fromHere: (approve) => async (value) => {
      setSending(true);
      const outcome = await approve(value);
      if (outcome.ok) setShown((now) => ({ ...now, approved: true }));
      return outcome;
    },
  };
}
