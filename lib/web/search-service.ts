import type { ServiceCall } from "#lib/http/service-call";

/** Only where to look. A service's own summary of a page is never kept, so it can never be cited. */
export type SearchResult = { url: string; title: string };

export type SearchRequest = {
  address: string;
  key: string;
  query: string;
  language: string;
  hosts: { allowed: string[]; denied: string[] };
};

export type SearchService = (
  request: SearchRequest,
) => Pick<ServiceCall<SearchResult[]>, "url" | "headers" | "body" | "read">;
