import type { IncomingMessage } from "node:http";
import { Problem } from "#lib/domain/problem";

const MEGABYTE = 1024 * 1024;
const REQUEST_MEGABYTES = 5;
const UPLOAD_MEGABYTES = 256;
const UPLOAD_PATH = /^\/api\/(library|import|gaps|verify\/jobs)(\/|\?|$)/;

/** Refuses at once a body that declares too much, and one that declares nothing as soon as it passes the limit. */
export function limitBody(request: IncomingMessage, refuse: (problem: Problem) => void): void {
  const megabytes = UPLOAD_PATH.test(request.url ?? "") ? UPLOAD_MEGABYTES : REQUEST_MEGABYTES;
  const tooLarge = () =>
    refuse(new Problem("too-large", `The request is larger than ${megabytes} MB. Send less at once.`));
  let room = megabytes * MEGABYTE;
  if (Number(request.headers["content-length"]) > room) tooLarge();
  if (!request.headers["transfer-encoding"]) return;

  // Listening for "data" would start the flow before Next.js reads, so chunks are counted as the parser adds them.
  const push = request.push.bind(request);
  request.push = (chunk: Buffer | null) => {
    if (room < 0) return true;
    room -= chunk?.length ?? 0;
    if (room >= 0) return push(chunk);
    tooLarge();
    return true;
  };
}
