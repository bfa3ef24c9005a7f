import { z } from "zod";
import { commonFault } from "#lib/http/service-call";
import type { SearchService } from "./search-service";

const replySchema = z.object({ results: z.array(z.object({ url: z.string(), title: z.string().catch("") })) });
const errorSchema = z.object({ detail: z.object({ error: z.string() }) });

export const tavily: SearchService = ({ address, key, query, hosts }) => ({
  url: new URL(`${address}/search`),
  headers: { authorization: `Bearer ${key}`, "content-type": "application/json" },
  body: {
    query,
    search_depth: "basic",
    max_results: 10,
    include_domains: hosts.allowed,
    exclude_domains: hosts.denied,
  },
  read(reply) {
    const { data } = replySchema.safeParse(reply.json);
    if (reply.status === 200 && data) return { value: data.results };
    if (reply.status === 401) return { fault: "refused the key. Check it under Settings, Web search.", retry: false };
    if (reply.status === 432 || reply.status === 433) {
      return { fault: "has no quota left. Raise the plan's limit, or choose another service.", retry: false };
    }
    return commonFault(reply, errorSchema.safeParse(reply.json).data?.detail.error);
  },
});
