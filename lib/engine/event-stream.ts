import { readEvents } from "#db/runs/events";
import { loadRun } from "#db/runs/runs";
import type { StoredEvent } from "#lib/domain/run/events";
import { isFinal } from "#lib/domain/run/run";
import { watchRun } from "./feed";

/** Well inside the 60 s after which nginx and most load balancers drop an idle connection. */
const HEARTBEAT_MS = 15_000;

const HEADERS = {
  "Content-Type": "text/event-stream; charset=utf-8",
  "Cache-Control": "no-cache, no-transform",
  "X-Accel-Buffering": "no",
};

const ends = (event: StoredEvent | undefined) => event?.type === "status.changed" && isFinal(event.status);

/** A run's events after `afterSeq` as server-sent events, ending after a final status. */
export async function eventStream(runId: string, afterSeq: number, signal: AbortSignal): Promise<Response> {
  const run = await loadRun(runId);
  // 204 is how a server tells EventSource to stop reconnecting.
  if (isFinal(run.status) && !(await readEvents(runId, afterSeq)).length) return new Response(null, { status: 204 });

  let stop = () => {};
  const text = new ReadableStream<string>({
    start(controller) {
      const close = () => {
        stop();
        controller.close();
      };
      const unwatch = watchRun(runId, afterSeq, {
        onEvents(events) {
          controller.enqueue(events.map((event) => `id: ${event.seq}\ndata: ${JSON.stringify(event)}\n\n`).join(""));
          // A failed run may have been resumed since, so only the newest event can end the stream.
          if (ends(events.at(-1))) close();
        },
        onScratch(scratch) {
          // A viewer that has stopped reading misses partial text instead of piling it up.
          if ((controller.desiredSize ?? 0) > -50) controller.enqueue(`data: ${JSON.stringify(scratch)}\n\n`);
        },
        onEnd: close,
      });
      const heartbeat = setInterval(() => controller.enqueue(": heartbeat\n\n"), HEARTBEAT_MS);
      signal.addEventListener("abort", close);
      stop = () => {
        unwatch();
        clearInterval(heartbeat);
        signal.removeEventListener("abort", close);
      };
      controller.enqueue("retry: 1000\n\n");
    },
    cancel: () => stop(),
  });
  return new Response(text.pipeThrough(new TextEncoderStream()), { headers: HEADERS });
}
