import { messageOf, Problem } from "#lib/domain/problem";
import type { Keyword } from "#lib/domain/search/expander";
import { stem } from "#lib/domain/text/stem";
import { contentWords } from "#lib/domain/text/words";

/** The paper joins three diverse outputs. */
const OUTPUTS = 3;
const MOST_TOKENS = 64;
const MOST_KEYWORDS = 48;
const TIMEOUT_MS = 30_000;

type Counted = Omit<Keyword, "added">;

export type Checkpoint = { url: string; model: string };

/** One of the authors' released policies behind an OpenAI-compatible address, if the operator has named one. */
export function configuredCheckpoint(): Checkpoint | null {
  const url = process.env.STORMDESK_EXPANDER_URL;
  return url ? { url, model: process.env.STORMDESK_EXPANDER_MODEL || "Arthur-75/storm-qwen3-0.6B" } : null;
}

/** Repeating a word is how the policy weights it, so words are counted and never deduplicated. */
export function countKeywords(outputs: string[], language: string | null): Counted[] {
  const words = outputs.flatMap((output) => contentWords(output.replace(/^.*<\/think>|<think>.*$/s, ""), language));
  return Array.from(
    Map.groupBy(words, (word) => stem(word, language)),
    ([term, same]) => ({ term, word: same[0] ?? term, weight: same.length / outputs.length }),
  )
    .sort((a, b) => b.weight - a.weight)
    .slice(0, MOST_KEYWORDS);
}

/** The checkpoint's chat template holds its instruction, so it is sent the bare query. */
export async function checkpointKeywords(
  { url, model }: Checkpoint,
  query: string,
  language: string | null,
): Promise<Counted[]> {
  // Loaded here, so that every other search starts without them.
  const [{ generateText }, { createOpenAI }] = await Promise.all([import("ai"), import("@ai-sdk/openai")]);
  const fetch = (await import("#lib/http/proxy")).fetchWith();
  const chat = createOpenAI({ baseURL: url, apiKey: process.env.STORMDESK_EXPANDER_KEY || "unused", fetch }).chat(
    model,
  );
  const ask = () =>
    generateText({
      model: chat,
      prompt: query,
      temperature: 1,
      topP: 0.95,
      maxOutputTokens: MOST_TOKENS,
      maxRetries: 0,
      abortSignal: AbortSignal.timeout(TIMEOUT_MS),
    });
  try {
    const replies = await Promise.all(Array.from({ length: OUTPUTS }, ask));
    return countKeywords(
      replies.map(({ text }) => text),
      language,
    );
  } catch (error) {
    const advice = "Check STORMDESK_EXPANDER_URL and STORMDESK_EXPANDER_MODEL, or unset them.";
    throw new Problem(
      "unavailable",
      `The query expander ${model} failed (${messageOf(error).slice(0, 200)}). ${advice}`,
      { cause: error },
    );
  }
}
