import type { TierSettings } from "./model-settings";

export type Tokens = { inputTokens: number; outputTokens: number };
/** Of the input tokens, those that the provider read from its prompt cache, and those that it wrote to it. */
export type CacheTokens = { cacheReadTokens?: number; cacheWriteTokens?: number };

// As multiples of the input price. Anthropic and OpenAI charge the same for a write, and the others report none.
const CACHE_WRITE = 1.25;
/** Elsewhere the discount differs from model to model, and a guess could let a run pass its cap. */
const ANTHROPIC_CACHE_READ = 0.1;

/** In dollars; null unless both prices are set. */
export function costOf(
  { inputTokens, outputTokens, cacheReadTokens = 0, cacheWriteTokens = 0 }: Tokens & CacheTokens,
  { provider, inputPrice, outputPrice, cacheReadPrice }: TierSettings,
): number | null {
  if (inputPrice === null || outputPrice === null) return null;
  const readPrice = cacheReadPrice ?? inputPrice * (provider === "anthropic" ? ANTHROPIC_CACHE_READ : 1);
  const fresh = Math.max(0, inputTokens - cacheReadTokens - cacheWriteTokens);
  const input = (fresh + cacheWriteTokens * CACHE_WRITE) * inputPrice + cacheReadTokens * readPrice;
  return (input + outputTokens * outputPrice) / 1e6;
}

/** Small sums keep two significant digits, since one call often costs a fraction of a cent. */
export function dollars(amount: number): string {
  const digits = amount > 0 && amount < 0.1 ? Math.min(6, 1 - Math.floor(Math.log10(amount))) : 2;
  return `$${amount.toLocaleString("en-US", { minimumFractionDigits: 2, maximumFractionDigits: digits })}`;
}
