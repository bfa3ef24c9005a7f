import { Problem } from "#lib/domain/problem";
import { SEARCH_SERVICES, type WebSettings } from "#lib/domain/search/web-settings";
import { type CallOptions, callService } from "#lib/http/service-call";
import { missingForSearch, serviceAddress } from "#lib/http/web-settings";
import { brave } from "./brave";
import { type DomainLists, hostsOf, isPermitted } from "./domains";
import type { SearchRequest, SearchResult } from "./search-service";
import { searxng } from "./searxng";
import { tavily } from "./tavily";

const CLIENTS = { searxng, brave, tavily };

/** The pages that the chosen service finds and the domain lists permit, best first. */
export async function searchWeb(
  settings: WebSettings,
  { query, language, lists }: { query: string; language: string; lists: DomainLists },
  options: CallOptions,
): Promise<SearchResult[]> {
  const { service, key } = settings;
  const missing = missingForSearch(settings);
  if (!service || missing) throw new Problem("unavailable", `${missing} See Settings, Web search.`);
  const { label, perMinute } = SEARCH_SERVICES[service];
  const address = serviceAddress(settings);
  const ask = (request: Omit<SearchRequest, "address" | "key">) => {
    const call = CLIENTS[service]({ ...request, address, key });
    return callService({ ...call, label, secret: key, perMinute: settings.perMinute ?? perMinute }, options);
  };
  const results = await ask({ query, language, hosts: hostsOf(lists) });
  if (!results) await ask({ query: "encyclopedia", language: "en", hosts: { allowed: [], denied: [] }, probe: true });
  return (results ?? []).flatMap(({ url, title }) => {
    const parsed = URL.parse(url);
    if (!parsed || !isPermitted(parsed, lists)) return [];
    parsed.hash = "";
    return [{ url: parsed.href, title }];
  });
}
