import type { ServiceCall } from "#lib/http/service-call";

/** Only where to look. A service's own summary of a page is never kept, so it can never be cited. */
export type SearchResult = { url: string; title: string };

export type SearchRequest = {
  address: string;
  key: string;
  query: string;
  language: string;
  /** The query is one that a working service always has results for. */
  probe?: boolean;
  hosts: { allowed: string[]; denied: string[] };
};

/** A value of null: it found nothing, but part of it is down, so that may be why. */
export type SearchService = (
  request: SearchRequest,
) => Pick<ServiceCall<SearchResult[] | null>, "url" | "headers" | "body" | "read">;
