import { z } from "zod";
import { commonFault } from "#lib/http/service-call";
import { onSites } from "./query";
import type { SearchService } from "./search-service";

const replySchema = z.object({
  type: z.literal("search"),
  web: z.object({ results: z.array(z.object({ url: z.string(), title: z.string().catch("") })) }).nullish(),
});
const errorSchema = z.object({ error: z.object({ code: z.string(), detail: z.string().catch("") }) });

// Brave refuses a language that it does not list, and spells some its own way. Any other goes unnamed.
const OWN_CODES: Record<string, string> = { ja: "jp", zh: "zh-hans", pt: "pt-br", no: "nb" };
const PLAIN_CODES = "ar bg cs da de en es fi fr he hi hu it ko nb nl pl ro ru sk sv th tr uk vi".split(" ");

export const brave: SearchService = ({ address, key, query, language, hosts }) => {
  const url = new URL(`${address}/res/v1/web/search`);
  const code = PLAIN_CODES.includes(language) ? language : OWN_CODES[language];
  url.search = new URLSearchParams({
    q: onSites(query, hosts.allowed),
    result_filter: "web",
    text_decorations: "false",
    ...(code && { search_lang: code }),
  }).toString();
  return {
    url,
    headers: { "x-subscription-token": key },
    read(reply) {
      const { data } = replySchema.safeParse(reply.json);
      if (reply.status === 200 && data) return { value: data.web?.results ?? [] };
      const error = errorSchema.safeParse(reply.json).data?.error;
      if (error?.code === "SUBSCRIPTION_TOKEN_INVALID" || reply.status === 401) {
        return { fault: "refused the key. Check it under Settings, Web search.", retry: false };
      }
      if (error?.code === "QUOTA_LIMITED" || reply.status === 402) {
        return { fault: "has no quota left. Raise the plan's limit, or choose another service.", retry: false };
      }
      return commonFault(reply, error?.detail);
    },
  };
};
