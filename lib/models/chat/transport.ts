import type { Provider } from "#lib/domain/models/model-settings";
import { fetchWith } from "#lib/http/proxy";

const KEY_HEADERS = { openai: "authorization", anthropic: "x-api-key", google: "x-goog-api-key", azure: "api-key" };

/** Sends the key only if there is one, and follows no redirect: that would be an address which nobody chose. */
export function fetchWithKey({ provider, key }: { provider: Provider; key: string }): typeof fetch {
  return (url, init) => {
    const headers = new Headers(init?.headers);
    if (key) headers.set(KEY_HEADERS[provider], provider === "openai" ? `Bearer ${key}` : key);
    else headers.delete(KEY_HEADERS[provider]);
    return fetchWith()(url, { ...init, headers: Object.fromEntries(headers), redirect: "manual" });
  };
}

const PARTS = /"content":\s*\[/;

/** Mistral gives `content` as a list of text and thinking parts, where OpenAI's format has a string. */
function withPlainContent(json: string): string {
  const textOf = (parts: { text?: string }[]) => parts.map(({ text }) => text ?? "").join("");
  try {
    const reply = JSON.parse(json);
    for (const { delta, message = delta } of reply.choices) {
      if (!Array.isArray(message?.content)) continue;
      message.reasoning = textOf(message.content.flatMap((part: { thinking?: object[] }) => part.thinking ?? []));
      message.content = textOf(message.content);
    }
    return JSON.stringify(reply);
  } catch {
    return json;
  }
}

/** Tells of every byte that arrives, since the SDK passes on neither keep-alives nor what comes before the first text. */
export function listening(send: typeof fetch, onBytes: () => void): typeof fetch {
  return async (url, init) => {
    const response = await send(url, init);
    if (!response.ok || !response.body) return response;
    const whole = response.headers.get("content-type")?.includes("application/json");
    const [decoder, encoder] = [new TextDecoder(), new TextEncoder()];
    const mended = (text: string) =>
      encoder.encode(PARTS.test(text) ? text.replace(whole ? /\{.*/s : /(?<=^data: ?)\{.*/gm, withPlainContent) : text);
    let pending = "";
    const lines = new TransformStream<Uint8Array, Uint8Array>({
      transform(bytes, next) {
        onBytes();
        pending += decoder.decode(bytes, { stream: true });
        const end = whole ? 0 : pending.lastIndexOf("\n") + 1;
        if (end) next.enqueue(mended(pending.slice(0, end)));
        pending = pending.slice(end);
      },
      flush: (next) => next.enqueue(mended(pending)),
    });
    return new Response(response.body.pipeThrough(lines), { headers: Object.fromEntries(response.headers) });
  };
}
