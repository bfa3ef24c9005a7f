import type { Endpoint } from "./endpoint";
import type { Failure } from "./failure";

/** What a model's refusals and replies have shown about it. */
export type Habits = {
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

export function usualHabits(): Habits {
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
const learned = new Map<string, { habits: Habits; at: number }>();

/** For one run. Each run measures the window afresh, so that Resume notices a larger one. */
export function habitsOf({ baseUrl, model }: Endpoint): Habits {
  const key = `${baseUrl} ${model}`;
  const known = learned.get(key);
  const fresh = known && Date.now() - known.at < MEMORY_MS ? known : { habits: usualHabits(), at: Date.now() };
  const habits = { ...fresh.habits, window: Number.POSITIVE_INFINITY };
  learned.set(key, { habits, at: fresh.at });
  return habits;
}

/** Gives way on a parameter that was refused as `sent`. False if there is nothing left to give. */
export function giveWay(
  habits: Habits,
  sent: Habits,
  { parameter, most }: Extract<Failure, { kind: "parameter" }>,
): boolean {
  if (parameter === "reasoning_effort") {
    habits.effort = "refused";
    return sent.effort === "off";
  }
  if (parameter === "response_format") {
    if (habits.format === sent.format) habits.format = sent.format === "json_schema" ? "json_object" : "text";
    return sent.format !== "text";
  }
  if (parameter === "temperature") {
    habits.takesTemperature = false;
    return sent.takesTemperature;
  }
  if (most) {
    habits.longestReply = most;
    return most < sent.longestReply;
  }
  // Only reasoning models refuse `max_tokens`.
  habits.capParameter = "max_completion_tokens";
  habits.thinks = true;
  return sent.capParameter === "max_tokens";
}
