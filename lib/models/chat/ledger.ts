import { closeCall, openCall, usageOf } from "#db/runs/calls";
import type { Job } from "#lib/domain/models/call";
import { estimateTokens, promptTokens } from "#lib/domain/models/chat";
import { costOf, dollars } from "#lib/domain/models/money";
import { Problem } from "#lib/domain/problem";
import { type Request, type Response, request } from "./request";

type Entry = { step: string; job: Job; reAsk: boolean };
export type Ledger = (entry: Entry, call: Request) => Promise<Response & { id: number }>;

/** Sends one run's requests, each with its row written first, and none that could take the run past `cap`. */
export function ledgerOf(runId: string, cap: number | null): Ledger {
  const open = new Set<Promise<unknown>>();
  // Once one call is refused the run will pause, so smaller ones do not use up what is left.
  let refusal: Problem | null = null;

  async function send({ step, job, reAsk }: Entry, call: Request, onOpen: () => void): ReturnType<Ledger> {
    if (refusal) throw refusal;
    const { endpoint, prompt, signal } = call;
    const inputTokens = promptTokens(prompt) + (prompt.schema ? estimateTokens(JSON.stringify(prompt.schema)) : 0);
    const most = costOf({ inputTokens, cacheWriteTokens: inputTokens, outputTokens: call.maxTokens }, endpoint);
    const { instructions, input, schema } = prompt;
    const row = { runId, step, job, model: endpoint.model, server: endpoint.baseUrl, instructions, input, schema };

    const id = await openCall({ ...row, inputTokens, cost: most }, { reAsk, cap });
    if (id === null) {
      if (open.size === 0) refusal = await capReached(runId, cap ?? 0, most ?? 0);
      if (refusal) throw refusal;
      // Calls under way are counted at the most that they can cost. Once one ends, there may be room.
      await Promise.race(open);
      signal?.throwIfAborted();
      return send({ step, job, reAsk }, call, onOpen);
    }

    onOpen();
    const startedAt = Date.now();
    const response = await request(call);
    const { text, thinking, failure, cutOff } = response;
    // A refusal is free. A reply that broke off, or never came, may well be billed.
    const billed =
      !failure || text + thinking !== "" || ["silent", "bad-json"].includes(failure.kind) || signal?.aborted;
    const tokens = response.tokens ?? {
      inputTokens: billed ? inputTokens : 0,
      outputTokens: estimateTokens(thinking + text),
    };
    await closeCall(id, {
      inputTokens: tokens.inputTokens,
      outputTokens: tokens.outputTokens,
      cacheReadTokens: response.tokens?.cacheReadTokens ?? 0,
      status: failure ? "failed" : "done",
      reply: text,
      cutOff,
      error: failure && (signal?.aborted ? "Stopped with its run." : failure.detail),
      estimated: !response.tokens && tokens.inputTokens > 0,
      cost: costOf(tokens, endpoint),
      milliseconds: Date.now() - startedAt,
    });
    return { ...response, id };
  }

  return async (entry, call) => {
    const ended = Promise.withResolvers<void>();
    try {
      return await send(entry, call, () => open.add(ended.promise));
    } finally {
      open.delete(ended.promise);
      ended.resolve();
    }
  };
}

async function capReached(runId: string, cap: number, next: number): Promise<Problem> {
  const spent = dollars((await usageOf([runId])).cost ?? 0);
  return new Problem(
    "unavailable",
    `The next call could cost ${dollars(next)}, which with the ${spent} spent would pass the spending cap of ${dollars(cap)}. Raise the cap to go on.`,
  );
}
