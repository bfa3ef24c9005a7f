import { log } from "#lib/processes/log";

const AGAIN_AFTER_MS = 5 * 60_000;
const toldAt = new Map<string, number>();

/** In plain words to a terminal, and otherwise to the log. Every job meets the same trouble, so it is seldom repeated. */
export function notify(message: string): void {
  if (Date.now() - (toldAt.get(message) ?? 0) < AGAIN_AFTER_MS) return;
  toldAt.set(message, Date.now());
  if (process.stderr.isTTY) console.error(`\r\x1b[K${message}`);
  else log.warn(message);
}
