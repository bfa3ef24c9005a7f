import type { Brief } from "#lib/domain/run/brief";

export type DomainLists = Pick<Brief, "allowDomains" | "denyDomains">;
type Rule = { host: string; path: string };

/** Takes what people type or paste: `example.com`, `*.example.com`, `https://www.example.com/docs/`. */
function rulesOf(entries: string[]): Rule[] {
  return entries.flatMap((entry) => {
    const url = URL.parse(`http://${entry.replace(/^(?:\w+:\/\/|site:)?(?:\*?\.|www\.)?/i, "")}`);
    return url ? [{ host: url.hostname.replace(/\.$/, ""), path: url.pathname.replace(/\/?\*?$/, "") }] : [];
  });
}

function covers({ host, path }: Rule, url: URL): boolean {
  return `.${url.hostname.replace(/\.$/, "")}`.endsWith(`.${host}`) && `${url.pathname}/`.startsWith(`${path}/`);
}

/** The deny list wins. An allow list of which no entry can be read allows nothing. */
export function isPermitted(url: URL, { allowDomains, denyDomains }: DomainLists): boolean {
  if (rulesOf(denyDomains).some((rule) => covers(rule, url))) return false;
  return allowDomains.length === 0 || rulesOf(allowDomains).some((rule) => covers(rule, url));
}

/** The part of the lists that a search service can apply itself. */
export function hostsOf({ allowDomains, denyDomains }: DomainLists): { allowed: string[]; denied: string[] } {
  return {
    allowed: [...new Set(rulesOf(allowDomains).map(({ host }) => host))],
    denied: rulesOf(denyDomains).flatMap(({ host, path }) => (path ? [] : [host])),
  };
}
