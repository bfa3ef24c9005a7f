import { lookup } from "node:dns/promises";
import { isIP, type LookupFunction } from "node:net";
import ipaddr from "ipaddr.js";
import { Agent, buildConnector } from "undici";
import { Problem } from "#lib/domain/problem";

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

function isListed(privateHosts: string[], { hostname, port, protocol }: buildConnector.Options): boolean {
  return privateHosts.some((entry) => {
    const listedPort = /:(\d+)$/.exec(entry)?.[1];
    const portFits = !listedPort || Number(listedPort) === Number(port || (protocol === "https:" ? 443 : 80));
    return portFits && bare(URL.parse(`http://${entry}`)?.hostname ?? "") === bare(hostname);
  });
}

/**
 * Checks at the moment of connecting, and connects to the very addresses that it checked. So a redirect, or a name
 * that resolves differently the second time, meets the same check.
 */
export function guardedAgent(privateHosts: string[], network: Network): Agent {
  async function permittedAddresses(options: buildConnector.Options): Promise<string[]> {
    const host = bare(options.hostname);
    const addresses = isIP(host) ? [host] : await network.resolve(options.hostname);
    if (addresses.every(isPublicAddress) || isListed(privateHosts, options)) return addresses;
    throw new Problem(
      "forbidden",
      `${host} is a private address. An admin can allow it under Settings, Web search, or in STORMDESK_PRIVATE_HOSTS.`,
    );
  }

  return new Agent({
    connect: (options, done) => {
      permittedAddresses(options)
        .then((addresses) => network.connect(addresses, options, done))
        .catch((error: Error) => done(error, null));
    },
  });
}
