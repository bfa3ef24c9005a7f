import { closeAbandonedCalls, discardReplies } from "#db/runs/calls";
import { JOBS } from "#lib/domain/models/call";
import type { Chat } from "#lib/domain/models/chat";
import { TIERS, type Tier } from "#lib/domain/models/model-settings";
import { Problem } from "#lib/domain/problem";
import { capabilitiesOf } from "./capabilities";
import { discoverLimits } from "./discover";
import { requireEndpoints } from "./endpoint";
import { limitGate } from "./gate";
import { ledgerOf } from "./ledger";
import { FIRST_BACKOFF_MS } from "./retry";
import { type Line, send } from "./send";

type Options = { runId: string; spendingCap: number | null; backoffMs?: number };

/** Reads the settings as they are now, so a run that is resumed gets the corrected ones. */
export async function openChat({ runId, spendingCap, backoffMs = FIRST_BACKOFF_MS }: Options): Promise<Chat> {
  const endpoints = await requireEndpoints();
  const unpriced = TIERS.find((tier) => endpoints[tier].inputPrice === null || endpoints[tier].outputPrice === null);
  if (spendingCap !== null && unpriced) {
    throw new Problem(
      "unavailable",
      `The spending cap cannot be kept, because the ${unpriced} model has no prices. Enter them in Settings, or remove the cap.`,
    );
  }
  await closeAbandonedCalls(runId);

  const ledger = ledgerOf(runId, spendingCap);
  const lineOf = async (tier: Tier): Promise<Line> => {
    const endpoint = endpoints[tier];
    return {
      runId,
      endpoint,
      ledger,
      backoffMs,
      limits: await discoverLimits(endpoint),
      capabilities: capabilitiesOf(endpoint),
    };
  };
  const [fast, strong] = await Promise.all([lineOf("fast"), lineOf("strong")]);
  const oneServer = fast.endpoint.baseUrl === strong.endpoint.baseUrl;
  if (oneServer && fast.endpoint.model === strong.endpoint.model) fast.capabilities = strong.capabilities;
  const shared = Math.min(fast.limits.concurrency, strong.limits.concurrency);
  for (const { endpoint, limits } of [fast, strong]) {
    limitGate(endpoint.baseUrl, oneServer ? shared : limits.concurrency);
  }

  return {
    send: (step, request) => send({ fast, strong }[JOBS[request.job].tier], step, request),
    giveUp: (step) => discardReplies(runId, step.key),
  };
}
