import type { App } from "#e2e/harness/app";
import type { StoredEvent } from "#lib/domain/run/events";

export const TOPIC = "What happens to your account when you cancel";

/** An event, and when it arrived. */
export type Arrival = { event: StoredEvent; at: number };

export async function startRun(app: App, brief: object): Promise<string> {
  const response = await fetch(`${app.url}/api/runs`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(brief),
  });
  if (!response.ok) throw new Error(`A run was refused: ${await response.text()}`);
  return (await response.json()).id;
}

/** Reads a run's stream to its end, as a browser would. Throws if an event is lost or doubled, or the run fails. */
export async function follow(app: App, id: string, onEvent: (arrival: Arrival) => void = () => {}): Promise<void> {
  const response = await fetch(`${app.url}/api/runs/${id}/events`);
  if (!response.ok || !response.body) throw new Error(`The stream answered ${response.status}`);
  let last: StoredEvent | undefined;
  let rest = "";
  for await (const text of response.body.pipeThrough(new TextDecoderStream())) {
    const at = Date.now();
    const messages = (rest + text).split("\n\n");
    rest = messages.pop() ?? "";
    for (const message of messages.filter((one) => one.startsWith("id: "))) {
      const event: StoredEvent = JSON.parse(message.slice(message.indexOf("{")));
      if (event.seq !== (last?.seq ?? 0) + 1) throw new Error(`Event ${event.seq} came after ${last?.seq}`);
      last = event;
      onEvent({ event, at });
    }
  }
  if (last?.type !== "status.changed" || last.status !== "done") throw new Error(`It ended at ${JSON.stringify(last)}`);
}

export async function articleOf(app: App, runId: string): Promise<string> {
  return (await (await fetch(`${app.url}/api/runs/${runId}`)).json()).articleId;
}

/** Milliseconds to the last byte. */
export async function timePage(url: string): Promise<number> {
  const start = performance.now();
  const response = await fetch(url);
  await response.text();
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  return performance.now() - start;
}
