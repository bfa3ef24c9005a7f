import { z } from "zod";
import { type WebSettings, WIKIPEDIA_ADDRESS } from "#lib/domain/search/web-settings";
import { userAgent } from "#lib/http/request";
import { type CallOptions, callService, commonFault } from "#lib/http/service-call";
import { wikipediaEdition } from "./search-language";
import type { SearchResult } from "./search-service";

export type Wiki = { settings: WebSettings; language: string } & CallOptions;

const errorSchema = z.object({ error: z.object({ code: z.string(), info: z.string().catch("") }) });
const NO_SUCH_PAGE = ["missingtitle", "invalidtitle", "nosuchpageid"];
const TRY_AGAIN = /^(?:maxlag|ratelimited|cirrussearch-(?:too-busy|backend)-error|internal_api_error)/;

/** Wikimedia allows 200 requests a minute to a client that names its operator, and 10 to any other. */
export function wikipediaPerMinute({ contact, wikipediaAddress }: WebSettings): number {
  const wikimedia = /\.wikipedia\.org\//.test(wikipediaAddress || WIKIPEDIA_ADDRESS);
  if (!wikimedia) return 600;
  return contact ? 200 : 10;
}

/** Null: there is no such page. */
function ask<Value>(wiki: Wiki, parameters: Record<string, string>, schema: z.ZodType<Value>): Promise<Value | null> {
  const { settings, language } = wiki;
  const address = settings.wikipediaAddress || WIKIPEDIA_ADDRESS;
  const url = new URL(address.replace("{lang}", wikipediaEdition(language)));
  url.search = new URLSearchParams({ format: "json", formatversion: "2", maxlag: "5", ...parameters }).toString();
  return callService<Value | null>(
    {
      label: "Wikipedia",
      perMinute: wikipediaPerMinute(settings),
      url,
      headers: { "user-agent": userAgent(settings.contact) },
      read(reply) {
        const error = errorSchema.safeParse(reply.json).data?.error;
        if (error && NO_SUCH_PAGE.includes(error.code)) return { value: null };
        if (error) {
          const fault = `answered with an error (${error.code}: ${error.info.slice(0, 200)}).`;
          return { fault, retry: TRY_AGAIN.test(error.code), waitSeconds: 5 };
        }
        if (reply.status === 403 || reply.status === 429) {
          const fault = `turned the request away (${reply.status}). Give a contact under Settings, Web search, or wait.`;
          return { fault, retry: reply.status === 429, waitSeconds: 5 };
        }
        const { data } = schema.safeParse(reply.json);
        return reply.status === 200 && data ? { value: data } : commonFault(reply);
      },
    },
    wiki,
  );
}

const foundSchema = z.object({
  title: z.string(),
  index: z.number(),
  fullurl: z.string(),
  pageprops: z.record(z.string(), z.unknown()).default({}),
});
// With no hits, there is no `query` at all.
const searchSchema = z.object({ query: z.object({ pages: z.array(foundSchema).default([]) }).optional() });

/** Best first, without disambiguation pages. */
export async function searchWikipedia(wiki: Wiki, query: string): Promise<SearchResult[]> {
  const search = { generator: "search", gsrsearch: query, gsrwhat: "text", gsrlimit: "5" };
  const details = { prop: "info|pageprops", inprop: "url", ppprop: "disambiguation" };
  const reply = await ask(wiki, { action: "query", ...search, ...details }, searchSchema);
  return (reply?.query?.pages ?? [])
    .filter(({ pageprops }) => !("disambiguation" in pageprops))
    .sort((a, b) => a.index - b.index)
    .map(({ title, fullurl }) => ({ title, url: fullurl }));
}

const pageSchema = z.object({ parse: z.object({ title: z.string(), revid: z.int(), text: z.string() }) });

/** The rendered article, because the plain-text extract leaves out tables and the shape of lists. */
export async function wikipediaPage(wiki: Wiki, title: string): Promise<z.infer<typeof pageSchema>["parse"] | null> {
  const parameters = { action: "parse", page: title, redirects: "1", prop: "text|revid", disableeditsection: "1" };
  return (await ask(wiki, parameters, pageSchema))?.parse ?? null;
}

const entriesSchema = z.array(
  z.object({ line: z.string().default(""), tocLevel: z.int().optional(), toclevel: z.int().optional() }),
);
const contentsSchema = z.object({
  parse: z.object({ tocdata: z.object({ sections: entriesSchema }).nullish(), sections: entriesSchema.optional() }),
});

/** A flat list; `html` may hold inline markup. */
export async function wikipediaContents(wiki: Wiki, title: string): Promise<{ html: string; depth: number }[]> {
  const contents = (prop: string) => ask(wiki, { action: "parse", page: title, redirects: "1", prop }, contentsSchema);
  const current = await contents("tocdata");
  if (!current || current.parse.tocdata === null) return [];
  // Wikis older than MediaWiki 1.46 know only `sections`.
  const entries = current.parse.tocdata?.sections ?? (await contents("sections"))?.parse.sections ?? [];
  return entries.map(({ line, tocLevel, toclevel }) => ({ html: line, depth: tocLevel ?? toclevel ?? 1 }));
}
