import { isProblem } from "#lib/domain/problem";
import { type QueueAddress, queueAddress } from "./address";
import type { JobKind } from "./kinds";
import { type Link, openLink, unreachable, workHere } from "./link";

const RETRY_MS = 5000;

type Attempt = { at: number; link: Promise<Link | null> };

// Next.js loads this module several times in one process; they all share the link.
const shared = globalThis as { stormdeskLinks?: Map<string | undefined, Attempt> };
shared.stormdeskLinks ??= new Map();
const attempts = shared.stormdeskLinks;

async function tryLink(): Promise<Link | null> {
  let address: QueueAddress | undefined;
  try {
    address = queueAddress();
    return await openLink(address);
  } catch (error) {
    if (isProblem(error)) workHere(error.message);
    else if (address) workHere(unreachable(address, error));
    return null;
  }
}

/** Only the first attempt is waited for. Later ones are made on the side, so a queue that is gone slows nothing. */
async function currentLink(): Promise<Link | null> {
  const url = process.env.STORMDESK_QUEUE_URL;
  const attempt = attempts.get(url) ?? { at: Date.now(), link: tryLink() };
  attempts.set(url, attempt);
  const link = await attempt.link;
  if (link?.isOpen()) return link;
  if (Date.now() - attempt.at > RETRY_MS) {
    attempt.at = Number.POSITIVE_INFINITY;
    void tryLink().then((next) => attempts.set(url, { at: Date.now(), link: Promise.resolve(next) }));
  }
  return null;
}

/** What a compute node makes of an input. Undefined if this machine has to do the work; the cause has then been told. */
export async function onNodes(kind: JobKind, input: string | Buffer, background: boolean): Promise<unknown> {
  return (await currentLink())?.submit(kind, input, background);
}
