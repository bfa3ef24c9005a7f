import { type Dispatcher, EnvHttpProxyAgent, type RequestInit, fetch as undiciFetch } from "undici";
import { Problem } from "#lib/domain/problem";

const LOOPBACK = "localhost,127.0.0.1,[::1]";

const variable = (name: string) => (process.env[name.toLowerCase()] || process.env[name] || "").trim();

function proxyIn(name: string): string {
  const address = variable(name).replace(/^(?!\w+:\/\/)(?=.)/, "http://");
  if (!address || /^https?:$/.test(URL.parse(address)?.protocol ?? "")) return address;
  // The value is not shown, since it may hold a password.
  throw new Problem("unavailable", `${name} is not an address such as http://proxy.example.com:3128.`);
}

/** This machine is never reached through a proxy, whose own loopback is another. */
export function proxySettings(): { httpProxy: string; httpsProxy: string; noProxy: string } {
  const noProxy = variable("NO_PROXY") === "*" ? "*" : `${variable("NO_PROXY")},${LOOPBACK}`;
  return { httpProxy: proxyIn("HTTP_PROXY"), httpsProxy: proxyIn("HTTPS_PROXY"), noProxy };
}

const agents = new Map<string, Dispatcher>();

/** In milliseconds. By default there is none, and the caller's signal rules. */
type Timeouts = { connectTimeout?: number; headersTimeout?: number; bodyTimeout?: number };

/** `fetch` for a service that the operator chose. An address from anyone else goes through `fetchPage`. */
export function fetchWith(timeouts: Timeouts = {}): typeof fetch {
  return async (url, init) => {
    // Proxies commonly tunnel to port 443 alone, so plain HTTP is forwarded.
    const options = { headersTimeout: 0, bodyTimeout: 0, ...timeouts, ...proxySettings(), proxyTunnel: false };
    const key = JSON.stringify(options);
    const dispatcher = agents.get(key) ?? new EnvHttpProxyAgent(options);
    agents.set(key, dispatcher);
    // The package's own fetch, because each Node's built-in one takes the dispatchers of one version only.
    return (await undiciFetch(String(url), { ...(init as RequestInit), dispatcher })) as unknown as Response;
  };
}
