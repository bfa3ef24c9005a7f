import { z } from "zod";
import { userAgent } from "#lib/http/request";
import { commonFault } from "#lib/http/service-call";
import { onSites } from "./query";
import type { SearchService } from "./search-service";

const replySchema = z.object({
  results: z.array(z.object({ url: z.string().nullish(), title: z.string().catch("") })),
  unresponsive_engines: z.array(z.array(z.unknown())).default([]),
});

export const searxng: SearchService = ({ address, query, language, hosts, probe }) => {
  const parameters = new URLSearchParams({ q: onSites(query, hosts.allowed), format: "json", language });
  return {
    url: new URL(`${address.replace(/\/search$/, "")}/search?${parameters}`),
    headers: { accept: "application/json, text/html;q=0.5", "user-agent": userAgent("") },
    read(reply) {
      if (reply.status === 403) {
        return { fault: "has JSON switched off. Add json to search.formats in its settings.yml.", retry: false };
      }
      if (reply.status === 429) {
        return {
          fault: "is limiting requests. Turn server.limiter off, or put this host on its pass list.",
          retry: true,
        };
      }
      const { data } = replySchema.safeParse(reply.json);
      if (reply.status !== 200 || !data) return commonFault(reply);
      if (data.results.length === 0 && data.unresponsive_engines.length > 0) {
        // A suspended engine stays on this list for hours, while the others go on answering.
        if (!probe) return { value: null };
        const engines = data.unresponsive_engines.map((engine) => engine.join(": ")).join("; ");
        return { fault: `got no answer from its engines (${engines.slice(0, 300)}).`, retry: true };
      }
      return { value: data.results.flatMap(({ url, title }) => (url ? [{ url, title }] : [])) };
    },
  };
};
