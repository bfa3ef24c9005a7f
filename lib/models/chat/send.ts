import { discardReplies, findReply, noteFault } from "#db/runs/calls";
import { type ChatReply, type ChatRequest, type ChatStep, type Prompt, promptTokens } from "#lib/domain/models/chat";
import type { ProviderCapabilities } from "./capabilities";
import type { Limits } from "./discover";
import type { Endpoint } from "./endpoint";
import { type Failure, problemOf } from "./failure";
import { gateOf, throughGate, wait } from "./gate";
import type { Ledger } from "./ledger";
import { negotiate } from "./negotiate";
import type { Response } from "./request";
import { delayAfter } from "./retry";
import { thinkingIn, withoutThinking } from "./thinking";

export type Line = {
  runId: string;
  endpoint: Endpoint;
  limits: Limits;
  capabilities: ProviderCapabilities;
  ledger: Ledger;
  backoffMs: number;
};

const REPLY_SHARE = 0.35;
const THINKING_TOKENS = 8000;
const SHRINK = 0.75;
const SHOW_EVERY_MS = 100;

/** Divides the window between prompt and reply. */
function fitToWindow<Composed extends Prompt>({ endpoint, limits, capabilities }: Line, ask: ChatRequest<Composed>) {
  const window = Math.min(limits.window, capabilities.window);
  const wanted = Math.min(ask.replyTokens + (capabilities.thinks ? THINKING_TOKENS : 0), capabilities.longestReply);
  const room = window - Math.min(wanted, Math.floor(window * REPLY_SHARE));
  const composed = ask.compose(room);
  const prompt = limits.local ? composed : { ...composed, schema: composed.steadySchema ?? composed.schema };
  const used = promptTokens(prompt);
  if (used > room) {
    const detail = `this step needs ${used} tokens, and a window of ${window} leaves ${room}`;
    throw problemOf({ kind: "too-long", limit: null, detail }, endpoint);
  }
  return { prompt, used, maxTokens: Math.min(wanted, window - used) };
}

/** Ollama cuts a long prompt and answers as if all were well. Only its count of the tokens read gives that away. */
function silentCut({ tokens }: Response, { instructions, input }: Prompt): number | null {
  const fewestPossible = (instructions.length + input.length) / 5.5;
  return tokens && tokens.inputTokens >= 2000 && tokens.inputTokens < fewestPossible ? tokens.inputTokens : null;
}

function showing<Composed extends Prompt>(
  { onText }: ChatRequest<Composed>,
  prompt: Composed,
  capabilities: ProviderCapabilities,
) {
  let shownAt = 0;
  return (reply: string) => {
    if (!onText || Date.now() - shownAt < SHOW_EVERY_MS) return;
    const text = capabilities.startsThinking && !thinkingIn(reply).closed ? "" : withoutThinking(reply);
    if (!text) return;
    shownAt = Date.now();
    onText(text, prompt);
  };
}

/** Learns from a reply. Says why it has to be asked for again, if it has. */
function learn(
  { capabilities, limits }: Line,
  sent: ProviderCapabilities,
  prompt: Prompt,
  response: Response,
): string | null {
  const { opened, closed } = thinkingIn(response.text);
  // A model that starts in mid-thought shows no tag until it has finished, so prose in place of JSON is the only sign.
  const rambled = response.cutOff && prompt.schema !== null && /^\s*[^\s{`]/.test(response.text);
  const thought = response.reasoned || opened || closed || rambled;
  capabilities.thinks ||= thought;
  if (closed || !response.cutOff) capabilities.startsThinking = closed && !opened;
  // A small window has no room for both thinking and evidence, and these two servers can turn thinking off.
  const cramped = limits.window <= THINKING_TOKENS * 2 && ["Ollama", "llama.cpp"].includes(limits.server);
  if (thought && cramped && capabilities.effort === "own") capabilities.effort = "off";
  if (thought && response.cutOff && (!sent.thinks || sent.effort !== capabilities.effort))
    return "Its thinking used up the reply's tokens.";

  const read = limits.local ? silentCut(response, prompt) : null;
  if (read === null) return null;
  // Ollama keeps half of its window; other servers keep all of it.
  const window = limits.server === "Ollama" ? read * 2 : read;
  capabilities.window = Math.min(capabilities.window, window, Math.floor(promptTokens(prompt) * SHRINK));
  return `The server read only ${read} tokens of the prompt.`;
}

/** Gets one reply: from the ledger if it is there, else from the model, through every failure that can be got past. */
export async function send<Composed extends Prompt>(
  line: Line,
  step: ChatStep,
  ask: ChatRequest<Composed>,
): Promise<ChatReply<Composed>> {
  const { runId, endpoint, capabilities, limits } = line;
  const gate = gateOf(endpoint.baseUrl);
  const failures = new Map<Failure["kind"], number>();

  for (;;) {
    const replyOf = (prompt: Composed, id: number, text: string, cutOff: boolean): ChatReply<Composed> => ({
      prompt,
      cutOff,
      text: withoutThinking(text),
      fault: (reason) => noteFault(id, reason),
    });
    const planned = fitToWindow(line, ask);
    const paid = await findReply({ ...planned.prompt, runId, step: step.key });
    if (paid) return replyOf(planned.prompt, paid.id, paid.reply, paid.cutOff);

    const response = await negotiate(capabilities, async (sent) => {
      const fitted = fitToWindow({ ...line, capabilities: sent }, ask);
      const call = { ...fitted, endpoint, capabilities: sent, name: ask.job, temperature: ask.temperature };
      const live = { idleMs: limits.idleMs, signal: step.signal, onText: showing(ask, fitted.prompt, capabilities) };
      const entry = { step: step.key, job: ask.job, reAsk: ask.reAsk };
      const reply = await throughGate(gate, step, () => line.ledger(entry, { ...call, ...live }));
      step.signal.throwIfAborted();
      return { ...reply, ...fitted };
    });

    const { failure, sent, prompt, used, maxTokens } = response;
    if (!failure) {
      const fault = learn(line, sent, prompt, response);
      if (!fault) return replyOf(prompt, response.id, response.text, response.cutOff);
      await noteFault(response.id, fault);
      await discardReplies(runId, step.key);
    } else if (failure.kind === "too-long") {
      const size = used + maxTokens;
      // Where the stated limit is one that we thought we had kept to, our count is off for this model.
      const smaller = failure.limit && failure.limit < size ? failure.limit : Math.floor(size * SHRINK);
      capabilities.window = Math.min(capabilities.window, smaller);
    } else {
      const count = (failures.get(failure.kind) ?? 0) + 1;
      failures.set(failure.kind, count);
      const delay = delayAfter(failure, count, line.backoffMs);
      if (delay === null) throw problemOf(failure, endpoint);
      if (failure.kind === "rate") gate.closedUntil = Math.max(gate.closedUntil, Date.now() + delay);
      else await wait(step, delay, `The model server failed (${failure.detail}).`);
    }
  }
}
