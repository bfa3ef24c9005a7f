import { SEARCH_SERVICES } from "#lib/domain/search/web-settings";
import { previewWebSettings } from "#lib/http/web-settings";
import { searchWeb } from "./search-web";
import { searchWikipedia } from "./wikipedia";

const QUERY = "encyclopedia";

/** One real search with the form's values, saved or not, past the cache and without retries. Says what came back. */
export async function tryWebSettings(source: "web" | "wikipedia", input: object): Promise<string> {
  const settings = await previewWebSettings(input);
  const once = { attempts: 1 };
  const lists = { allowDomains: [], denyDomains: [] };
  const results =
    source === "wikipedia"
      ? await searchWikipedia({ settings, language: "en", ...once }, QUERY)
      : await searchWeb(settings, { query: QUERY, language: "en", lists }, once);
  const label = source === "web" && settings.service ? SEARCH_SERVICES[settings.service].label : "Wikipedia";
  return `${label} answered: ${results.length} ${results.length === 1 ? "result" : "results"} for “${QUERY}”.`;
}
