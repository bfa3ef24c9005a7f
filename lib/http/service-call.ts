import { setTimeout as sleep } from "node:timers/promises";
import PQueue from "p-queue";
import { Problem } from "#lib/domain/problem";
import { fetchWith } from "./proxy";
import { networkCause, readBody, retryAfterMs } from "./request";

const ATTEMPTS = 4;
const FIRST_WAIT_SECONDS = 0.5;
/** Past this, a paused run serves the writer better than one that seems stuck. */
const LONGEST_WAIT_SECONDS = 65;
const TIMEOUT_MS = 30_000;
const SETTINGS = "Settings, Web search";
const REPLY_BYTES = 16 * 2 ** 20;

export type Reply = { status: number; headers: Headers; json: unknown };

/** `retry` says whether asking again can help. */
export type Fault = { fault: string; retry: boolean; waitSeconds?: number };

export type ServiceCall<Value> = {
  label: string;
  perMinute: number;
  /** Kept out of every message, even if the service echoes it. */
  secret?: string;
  url: URL;
  headers: Record<string, string>;
  body?: object;
  /** A status alone is ambiguous, so each service judges its own replies. */
  read(reply: Reply): { value: Value } | Fault;
};

export type CallOptions = { signal?: AbortSignal; attempts?: number };

type Lane = { turnstile: PQueue; inFlight: PQueue; notBefore: number };
const lanes = new Map<string, Lane>();

function laneOf({ label, url }: ServiceCall<unknown>): Lane {
  // Not by host: Wikimedia counts the requests to all its languages together.
  const key = `${label} ${url.port}`;
  const lane = lanes.get(key) ?? {
    turnstile: new PQueue({ concurrency: 1 }),
    inFlight: new PQueue({ concurrency: 3 }),
    notBefore: 0,
  };
  lanes.set(key, lane);
  return lane;
}

async function takeTurn(lane: Lane, perMinute: number, signal?: AbortSignal): Promise<void> {
  while (Date.now() < lane.notBefore) await sleep(lane.notBefore - Date.now(), undefined, { signal });
  // A tenth more, because requests do not arrive as evenly as they leave.
  lane.notBefore = Date.now() + 66_000 / perMinute;
}

async function attempt<Value>(call: ServiceCall<Value>, signal?: AbortSignal): Promise<{ value: Value } | Fault> {
  let reply: Reply;
  try {
    const response = await fetchWith()(call.url, {
      method: call.body ? "POST" : "GET",
      headers: { accept: "application/json", ...call.headers },
      body: call.body && JSON.stringify(call.body),
      // A key must not follow a redirect to another host.
      redirect: "manual",
      signal: AbortSignal.any([AbortSignal.timeout(TIMEOUT_MS), ...(signal ? [signal] : [])]),
    });
    const json = await new Response(await readBody(response, REPLY_BYTES)).json().catch(() => undefined);
    reply = { status: response.status, headers: response.headers, json };
  } catch (error) {
    signal?.throwIfAborted();
    const advice = `Check that it is running, and its address under ${SETTINGS}.`;
    return { fault: `could not be reached at ${call.url.origin}: ${networkCause(error)}. ${advice}`, retry: true };
  }
  const result = call.read(reply);
  const waitMs = retryAfterMs(Object.fromEntries(reply.headers));
  return "fault" in result && waitMs !== null ? { ...result, waitSeconds: waitMs / 1000 } : result;
}

/** What a reply means when the service's own contract has nothing more to say. */
export function commonFault({ status }: Reply, detail = ""): Fault {
  const said = detail && ` (${detail.slice(0, 200)})`;
  if (status === 429) return { fault: `is limiting requests${said}. Lower the rate, or wait.`, retry: true };
  if (status >= 500 || status === 408)
    return { fault: `is having trouble of its own (status ${status})${said}. Try again later.`, retry: true };
  if (status === 404 || status === 405 || status === 410)
    return { fault: `has no search at this address${said}. Check its address under ${SETTINGS}.`, retry: false };
  if (status === 401 || status === 403 || status === 407)
    return { fault: `did not let Stormdesk in${said}. Check its key and its address under ${SETTINGS}.`, retry: false };
  if (status >= 400)
    return {
      fault: `did not understand the request${said}. Check that its address is right for this service.`,
      retry: false,
    };
  const what = status >= 300 ? "a redirect" : "something other than search results";
  return { fault: `answered with ${what}. Check its address.`, retry: false };
}

/** Queues behind this process's other calls to the service. Throws an `unavailable` problem that names it. */
export async function callService<Value>(call: ServiceCall<Value>, options: CallOptions = {}): Promise<Value> {
  const { signal, attempts = ATTEMPTS } = options;
  const lane = laneOf(call);
  async function inTurn(): Promise<{ value: Value } | Fault> {
    await lane.turnstile.add(() => takeTurn(lane, call.perMinute, signal), { signal });
    return attempt(call, signal);
  }

  for (let tried = 1; ; tried++) {
    const result = await lane.inFlight.add(inTurn, { signal });
    if ("value" in result) return result.value;
    const wait = result.waitSeconds ?? FIRST_WAIT_SECONDS * 2 ** (tried - 1);
    if (!result.retry || tried >= attempts || wait > LONGEST_WAIT_SECONDS) {
      const fault = call.secret ? result.fault.replaceAll(call.secret, "[key]") : result.fault;
      throw new Problem("unavailable", `${call.label} ${fault}`);
    }
    // Everyone waits, not only the call that was told to.
    lane.notBefore = Math.max(lane.notBefore, Date.now() + wait * 1000);
  }
}
