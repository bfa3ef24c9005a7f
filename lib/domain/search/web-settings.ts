import { z } from "zod";

export const searchServiceSchema = z.enum(["searxng", "brave", "tavily"]);
export type SearchServiceName = z.infer<typeof searchServiceSchema>;

/** The default rates are those of each service's smallest plan. */
export const SEARCH_SERVICES = {
  searxng: { label: "SearXNG", address: "", needsKey: false, perMinute: 60 },
  brave: { label: "Brave Search", address: "https://api.search.brave.com", needsKey: true, perMinute: 60 },
  tavily: { label: "Tavily", address: "https://api.tavily.com", needsKey: true, perMinute: 100 },
} as const;

export const WIKIPEDIA_ADDRESS = "https://{lang}.wikipedia.org/w/api.php";

function isPlainAddress(text: string): boolean {
  const url = URL.parse(text.replace("{lang}", "en"));
  return url !== null && /^https?:$/.test(url.protocol) && !url.username && !url.password && !url.search && !url.hash;
}

const address = z
  .string()
  .trim()
  .max(500)
  .refine(
    (text) => text === "" || isPlainAddress(text),
    "Use an http:// or https:// address without a password or a query",
  )
  .transform((text) => text.replace(/\/+$/, ""))
  .default("");

// These go into request headers, which take nothing else.
const headerText = z
  .string()
  .trim()
  .max(500)
  .regex(/^[\x20-\x7e]*$/, "Use plain Latin letters, digits and punctuation")
  .default("");

const hostWithPort = z
  .string()
  .trim()
  .regex(
    /^(?:[\p{L}\p{N}_.-]+|\[[\da-f:.]+\])(?::\d{1,5})?$/iu,
    "Name a host, such as wiki.example.com or 10.0.0.5:8090",
  );

export const webSettingsSchema = z.object({
  service: searchServiceSchema.nullable().default(null),
  /** Empty: the service's own. */
  address,
  key: headerText,
  perMinute: z.int().min(1).max(6000).nullable().default(null),
  /** Wikimedia asks every installation for its operator's email address or website. */
  contact: headerText,
  wikipediaAddress: address,
  /** Hosts that may be fetched although their address is private. */
  privateHosts: z.array(hostWithPort).max(100).default([]),
});
export type WebSettings = z.infer<typeof webSettingsSchema>;

/** What the form calls each setting. */
export const WEB_LABELS: Record<keyof WebSettings, string> = {
  service: "Service",
  address: "Address",
  key: "Key",
  perMinute: "Requests a minute",
  contact: "Contact",
  wikipediaAddress: "API address",
  privateHosts: "Private hosts",
};

/** What the browser may know. `fromEnvironment` lists the fields that the page cannot change. */
export type WebSettingsView = Omit<WebSettings, "key"> & { hasKey: boolean; fromEnvironment: (keyof WebSettings)[] };
