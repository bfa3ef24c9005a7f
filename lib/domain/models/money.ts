import type { TierSettings } from "./model-settings";

export type Tokens = { inputTokens: number; outputTokens: number };

/** In dollars; null unless both prices are set. */
export function costOf(
  { inputTokens, outputTokens }: Tokens,
  { inputPrice, outputPrice }: Pick<TierSettings, "inputPrice" | "outputPrice">,
): number | null {
  if (inputPrice === null || outputPrice === null) return null;
  return (inputTokens * inputPrice + outputTokens * outputPrice) / 1e6;
}

/** Small sums keep two significant digits, since one call often costs a fraction of a cent. */
export function dollars(amount: number): string {
  const digits = amount > 0 && amount < 0.1 ? Math.min(6, 1 - Math.floor(Math.log10(amount))) : 2;
  return `$${amount.toLocaleString("en-US", { minimumFractionDigits: 2, maximumFractionDigits: digits })}`;
}
