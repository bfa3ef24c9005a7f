import { lookup } from "node:dns/promises";
import { isIP, type LookupFunction } from "node:net";
import ipaddr from "ipaddr.js";
import { buildConnector, type Dispatcher, EnvHttpProxyAgent, Pool } from "undici";
import { Problem } from "#lib/domain/problem";
import { proxySettings } from "./proxy";
import { isSwitchedOn } from "./request";

export type Network = {
  resolve(hostname: string): Promise<string[]>;
  /** Connects to one of these addresses, and looks nothing up again. */
  connect(addresses: string[], options: buildConnector.Options, done: buildConnector.Callback): void;
};

export const systemNetwork: Network = {
  resolve: async (hostname) => (await lookup(hostname, { all: true })).map(({ address }) => address),
  connect(addresses, options, done) {
    const found = addresses.map((address) => ({ address, family: isIP(address) }));
    const pinned: LookupFunction = (_hostname, _options, answer) => answer(null, found);
    buildConnector({ lookup: pinned, autoSelectFamily: true })(options, done);
  },
};

const GLOBAL_IPV6 = ipaddr.parseCIDR("2000::/3");
const NAT64 = ipaddr.parseCIDR("64:ff9b::/96");

export function isPublicAddress(text: string): boolean {
  if (!ipaddr.isValid(text)) return false;
  const address = ipaddr.process(text);
  if (address.kind() === "ipv4") return address.range() === "unicast";
  // On a network with IPv6 alone, every IPv4 site is reached through this prefix.
  if (address.match(NAT64)) return ipaddr.fromByteArray(address.toByteArray().slice(12)).range() === "unicast";
  return address.range() === "unicast" && address.match(GLOBAL_IPV6);
}

const bare = (hostname: string) => hostname.replace(/^\[|\]$|\.$/g, "");

function isListed(privateHosts: string[], { hostname, port, protocol }: Target): boolean {
  return privateHosts.some((entry) => {
    const listedPort = /:(\d+)$/.exec(entry)?.[1];
    const portFits = !listedPort || Number(listedPort) === Number(port || (protocol === "https:" ? 443 : 80));
    return portFits && bare(URL.parse(`http://${entry}`)?.hostname ?? "") === bare(hostname);
  });
}

type Target = Pick<buildConnector.Options, "hostname" | "port" | "protocol">;

function checked(addresses: string[], host: string): string[] {
  if (addresses.every(isPublicAddress)) return addresses;
  throw new Problem(
    "forbidden",
    `${host} is a private address. An admin can allow it under Settings, Web search, or in STORMDESK_PRIVATE_HOSTS.`,
  );
}

/**
 * Checks at the moment of connecting, and connects to the very addresses that it checked. So a redirect, or a name
 * that resolves differently the second time, meets the same check. A proxy is asked for a checked address too.
 */
export function guardedAgent(privateHosts: string[], network: Network): Dispatcher {
  const resolve = async (hostname: string) => (isIP(bare(hostname)) ? [bare(hostname)] : network.resolve(hostname));

  async function permittedAddresses(target: Target): Promise<string[]> {
    const addresses = await resolve(target.hostname);
    return isListed(privateHosts, target) ? addresses : checked(addresses, bare(target.hostname));
  }

  /** What the proxy is asked for in place of `authority`, which is a host and a port. */
  async function tunnelEnd(authority: string): Promise<string> {
    const [, hostname = "", port = ""] = /^(.*):(\d+)$/.exec(authority) ?? [];
    if (isListed(privateHosts, { hostname, port, protocol: "" })) return authority;
    const trusted = isSwitchedOn("STORMDESK_PROXY_RESOLVES");
    const addresses = checked(await resolve(hostname).catch(() => []), bare(hostname));
    if (trusted) return authority;
    const address = addresses.find((one) => isIP(one) === 4) ?? addresses[0];
    if (address) return `${isIP(address) === 6 ? `[${address}]` : address}:${port}`;
    throw new Problem(
      "unreadable",
      `${hostname} cannot be looked up here, so it is not known to be public. If the proxy itself keeps out private addresses, set STORMDESK_PROXY_RESOLVES=1.`,
    );
  }

  return new EnvHttpProxyAgent({
    ...proxySettings(),
    connect: (options, done) => {
      permittedAddresses(options)
        .then((addresses) => network.connect(addresses, options, done))
        .catch((error: Error) => done(error, null));
    },
    clientFactory(origin, options) {
      const pool = new Pool(origin, options);
      const tunnel = pool.connect.bind(pool);
      const connect = async (request: Dispatcher.ConnectOptions) => {
        const path = await tunnelEnd(request.path);
        return tunnel({ ...request, path, headers: { ...(request.headers as Record<string, string>), host: path } });
      };
      return Object.assign(pool, { connect });
    },
  });
}
