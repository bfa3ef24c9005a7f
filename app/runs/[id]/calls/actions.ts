"use server";

import { withAccess } from "#app/access";
import { changeSpendingCap } from "#db/runs/spending-cap";
import { type Outcome, Problem, parseInput } from "#lib/domain/problem";
import { briefSchema } from "#lib/domain/run/brief";
import { resumeRun } from "#lib/engine/queue";

export async function changeCapAction(runId: string, form: FormData): Promise<Outcome> {
  return withAccess("write", async () => {
    const typed = String(form.get("cap") ?? "").trim();
    const cap = parseInput(briefSchema.shape.spendingCap, typed ? Number(typed) : null);
    if (!(await changeSpendingCap(runId, cap))) {
      throw new Problem("conflict", "The cap can be changed once the run has paused.");
    }
    await resumeRun(runId);
  });
}
