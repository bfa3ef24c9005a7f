import { getGlobalDispatcher } from "undici";

// Node gives up on a quiet connection after five minutes. A model on a CPU can take longer, so our idle timeout rules.
const patient = getGlobalDispatcher().compose(
  (dispatch) => (options, handler) => dispatch({ ...options, headersTimeout: 0, bodyTimeout: 0 }, handler),
);

/** Sends the key only if there is one, and follows no redirect: that would be an address which nobody chose. */
export function fetchWithKey(key: string): typeof fetch {
  return (url, init) => {
    const headers = new Headers(init?.headers);
    if (key) headers.set("authorization", `Bearer ${key}`);
    else headers.delete("authorization");
    const options = { ...init, headers, redirect: "manual", cache: "no-store", dispatcher: patient } as const;
    return fetch(url, options);
  };
}
