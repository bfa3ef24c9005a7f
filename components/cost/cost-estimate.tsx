import Link from "next/link";
import type { ReactNode } from "react";
import { type CostKnobs, estimateOf } from "#lib/domain/models/cost";
import type { Models } from "#lib/domain/models/model-settings";
import { dollars } from "#lib/domain/models/money";
import { Disclosure } from "../ui/disclosure";
import { CostTable, roughly } from "./cost-table";

/** What a run with the model writer will take. It is pure, so a form can render it as its knobs turn. */
export function CostEstimate({ brief, models }: { brief: CostKnobs; models: Models | null }): ReactNode {
  const { stages, total, longestChain } = estimateOf(brief, models);
  return (
    <div>
      <p aria-live="polite">
        <strong className="font-semibold">At most {total.calls} model calls</strong>, {longestChain} of them in
        sequence. About {roughly(total.inputTokens + total.outputTokens)} tokens
        {total.cost !== null && ", or "}
        {total.cost !== null && <strong className="font-semibold">{dollars(total.cost)}</strong>}.
      </p>
      <Disclosure summary="By stage" className="text-xs">
        <CostTable estimate={stages} />
        <p className="mt-2 text-muted">
          Re-asks, retries and a reasoning model’s thinking come on top.{" "}
          {total.cost === null && (
            <>
              To see money, enter prices in{" "}
              <Link href="/settings" className="link">
                Settings
              </Link>
              .
            </>
          )}
        </p>
      </Disclosure>
    </div>
  );
}
