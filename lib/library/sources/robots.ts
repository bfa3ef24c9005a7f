import { setTimeout as pause } from "node:timers/promises";
import robotsParser from "robots-parser";
import { isProblem, Problem } from "#lib/domain/problem";
import { type FetchOptions, fetchPage, statusOf } from "#lib/http/fetch-page";

const AGENT = "Stormdesk";
const LONGEST_DELAY_SECONDS = 30;

export type Robots = {
  /** The site's scheme, host and port. */
  origin: string;
  sitemaps: string[];
  allows(url: URL): boolean;
  /** Waits out the site's Crawl-delay. */
  turn(): Promise<void>;
};

/** As RFC 9309 has it: a site without the file allows everything, and one that fails to serve it allows nothing. */
export async function readRobots(origin: string, options: FetchOptions): Promise<Robots> {
  const address = `${origin}/robots.txt`;
  const text = await fetchPage(address, options).then(
    ({ bytes }) => new TextDecoder().decode(bytes),
    (error) => {
      const status = statusOf(error) ?? 0;
      if (status >= 400 && status < 500 && status !== 429) return "";
      if (!isProblem(error, "unreadable")) throw error;
      throw new Problem("unreadable", `${address} must be read first. ${error.message}`);
    },
  );
  const rules = robotsParser(address, text);
  const delay = Math.min(rules.getCrawlDelay(AGENT) ?? 0, LONGEST_DELAY_SECONDS) * 1000;
  return {
    origin,
    sitemaps: rules.getSitemaps(),
    allows: ({ pathname, search }) => rules.isAllowed(`${origin}${pathname}${search}`, AGENT) !== false,
    turn: async () => (delay > 0 ? pause(delay, undefined, { signal: options.signal }) : undefined),
  };
}
