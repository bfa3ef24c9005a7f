import Link from "next/link";
import type { ReactNode } from "react";
import { type RunCost, totalOf } from "#lib/domain/models/cost";
import { dollars } from "#lib/domain/models/money";
import type { Outcome } from "#lib/domain/problem";
import { isFinal } from "#lib/domain/run/run";
import { plural } from "#lib/domain/text/plural";
import { ActionForm, SubmitButton } from "../ui/action-form";
import { DialogButton } from "../ui/dialog";
import { TextField } from "../ui/field";

type Props = { cost: RunCost; changeCap?: (form: FormData) => Promise<Outcome> };

/** One line for the head of a run, which leads to its calls. */
export function CostSoFar({ cost: { runId, status, estimate, spent, spendingCap }, changeCap }: Props): ReactNode {
  const { calls, inputTokens, outputTokens, cost } = totalOf(spent);
  const planned = estimate?.total;
  const figures = [
    planned ? `${calls} of at most ${planned.calls} calls` : plural(calls, "call"),
    plural(inputTokens + outputTokens, "token"),
    cost !== null && `${dollars(cost)}${planned?.cost ? ` of about ${dollars(planned.cost)}` : ""}`,
  ];
  return (
    <>
      <Link href={`/runs/${runId}/calls`} prefetch={false} className="link tabular-nums">
        {figures.filter(Boolean).join(" · ")}
      </Link>
      {spendingCap !== null && ` · cap ${dollars(spendingCap)}`}
      {spendingCap !== null && changeCap && !isFinal(status) && (
        <DialogButton label="Change the cap" title="Change the spending cap" size="small" className="ms-2">
          <ActionForm action={changeCap} className="grid justify-items-start gap-3">
            <TextField
              label="Spending cap, in dollars"
              hint="For the whole run, with what it has spent. Leave it empty for no cap."
              name="cap"
              type="number"
              min={0}
              step="any"
              defaultValue={spendingCap}
            />
            <SubmitButton>Save and resume</SubmitButton>
          </ActionForm>
        </DialogButton>
      )}
    </>
  );
}
