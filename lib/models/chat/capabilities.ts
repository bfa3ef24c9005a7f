import type { Endpoint } from "./endpoint";

/** What a model's refusals and replies have shown about it. */
export type ProviderCapabilities = {
  /** `loose_schema` is the schema without its bounds and enums, which only steer the model. */
  format: "json_schema" | "loose_schema" | "json_object" | "text";
  streams: boolean;
  takesTemperature: boolean;
  capParameter: "max_tokens" | "max_completion_tokens";
  /** The most tokens that it allows a reply. */
  longestReply: number;
  /** `off`: it is asked not to think. `refused`: it would not be asked. */
  effort: "own" | "off" | "refused";
  /** Its thinking counts against the cap on a reply. */
  thinks: boolean;
  /** Its template opens the `<think>` tag, so a reply starts in mid-thought. */
  startsThinking: boolean;
  /** The most tokens, prompt and reply together, that it has not proved too small for. */
  window: number;
};

export function defaultCapabilities(): ProviderCapabilities {
  return {
    format: "json_schema",
    streams: true,
    takesTemperature: true,
    capParameter: "max_tokens",
    longestReply: Number.POSITIVE_INFINITY,
    effort: "own",
    thinks: false,
    startsThinking: false,
    window: Number.POSITIVE_INFINITY,
  };
}

// Long enough to spare a busy desk the same refusals, short enough to notice a server that was reconfigured.
const MEMORY_MS = 10 * 60_000;
const learned = new Map<string, { capabilities: ProviderCapabilities; at: number }>();

/** For one run. Each run measures the window afresh, so that Resume notices a larger one. */
export function capabilitiesOf({ baseUrl, model }: Endpoint): ProviderCapabilities {
  const key = `${baseUrl} ${model}`;
  const known = learned.get(key);
  const fresh =
    known && Date.now() - known.at < MEMORY_MS ? known : { capabilities: defaultCapabilities(), at: Date.now() };
  const capabilities = { ...fresh.capabilities, window: Number.POSITIVE_INFINITY };
  learned.set(key, { capabilities, at: fresh.at });
  return capabilities;
}
