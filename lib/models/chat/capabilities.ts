import type { Endpoint } from "./endpoint";
import type { Failure } from "./failure";

/** What a model's refusals and replies have shown about it. */
export type ProviderCapabilities = {
  format: "json_schema" | "json_object" | "text";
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

/** Gives way on a parameter that was refused as `sent`. False if there is nothing left to give. */
export function giveWay(
  capabilities: ProviderCapabilities,
  sent: ProviderCapabilities,
  { parameter, most }: Extract<Failure, { kind: "parameter" }>,
): boolean {
  if (parameter === "reasoning_effort") {
    capabilities.effort = "refused";
    return sent.effort === "off";
  }
  if (parameter === "response_format") {
    if (capabilities.format === sent.format)
      capabilities.format = sent.format === "json_schema" ? "json_object" : "text";
    return sent.format !== "text";
  }
  if (parameter === "temperature") {
    capabilities.takesTemperature = false;
    return sent.takesTemperature;
  }
  if (most) {
    capabilities.longestReply = most;
    return most < sent.longestReply;
  }
  // Only reasoning models refuse `max_tokens`.
  capabilities.capParameter = "max_completion_tokens";
  capabilities.thinks = true;
  return sent.capParameter === "max_tokens";
}
