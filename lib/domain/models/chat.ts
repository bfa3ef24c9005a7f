import type { Job } from "./call";

export type Prompt = {
  instructions: string;
  input: string;
  /** The JSON schema of the reply; null for Markdown. */
  schema: Record<string, unknown> | null;
  /**
   * The same without what changes from call to call, for a hosted model. Its provider puts the schema ahead of the
   * prompt, where any change defeats the cache. A local server makes a grammar of it, which a small model needs.
   */
  steadySchema?: Record<string, unknown> | null;
};

export type ChatRequest<Composed extends Prompt> = {
  job: Job;
  reAsk: boolean;
  /** What the reply should never need more than. */
  replyTokens: number;
  temperature: number;
  /** Makes a prompt of at most `room` tokens. It is called again, with less room, if the server finds it too long. */
  compose(room: number): Composed;
  /** Gets the whole reply so far, without any thinking. */
  onText?(text: string, prompt: Composed): void;
};

export type ChatReply<Composed> = {
  prompt: Composed;
  text: string;
  cutOff: boolean;
  /** Notes in the ledger what was wrong with it. */
  fault(reason: string): Promise<void>;
};

export type ChatStep = { key: string; signal: AbortSignal; showNote(note: string | null): void };

/** A run's line to its models. Whatever keeps a reply from arriving is an `unavailable` problem. */
export type Chat = {
  send<Composed extends Prompt>(step: ChatStep, request: ChatRequest<Composed>): Promise<ChatReply<Composed>>;
  /** Keeps the step's replies from being replayed. */
  giveUp(step: ChatStep): Promise<void>;
};

// Tokens a character. They err on the high side, since each model has its own tokenizer and we have none of them.
const WEIGHT = { letter: 0.27, digit: 1, punctuation: 0.7, otherAlphabet: 0.7, ideograph: 1.4 };
const MESSAGE_FRAMING = 24;

export function estimateTokens(text: string): number {
  let tokens = 0;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code === 32 || (code >= 97 && code <= 122) || (code >= 65 && code <= 90)) tokens += WEIGHT.letter;
    else if (code >= 48 && code <= 57) tokens += WEIGHT.digit;
    else if (code < 128) tokens += WEIGHT.punctuation;
    else tokens += code < 0x900 ? WEIGHT.otherAlphabet : WEIGHT.ideograph;
  }
  return Math.ceil(tokens);
}

export function promptTokens({ instructions, input }: Pick<Prompt, "instructions" | "input">): number {
  return estimateTokens(instructions) + estimateTokens(input) + MESSAGE_FRAMING;
}
