import { contradicts } from "#lib/checking/contradicts";
import { modelChooser } from "#lib/checking/models";
import { isProblem } from "#lib/domain/problem";
import { stems } from "#lib/domain/text/words";

/** Whether some words take back a quote. Null if no model has said. */
export type TakesBack = (added: string, quote: string) => Promise<boolean | null>;

const TAKEN_BACK_FROM = 0.5;

export const sharedTerms = (one: string, other: string): number =>
  new Set(stems(one)).intersection(new Set(stems(other))).size;

/**
 * The models are asked whether the quote still holds after the words, which catches "this was removed", and, where they
 * share a subject, whether they deny it, which catches a second figure.
 */
export function takesBackByModel(signal?: AbortSignal): TakesBack {
  const modelsFor = modelChooser({ signal });
  return async (added, quote) => {
    const stillHolds = `${quote.replace(/[.:。]$/, "")}, and this still holds.`;
    try {
      if ((await modelsFor([quote, added]).contradicts(`${quote} ${added}`, stillHolds)) >= TAKEN_BACK_FROM)
        return true;
    } catch (error) {
      if (isProblem(error, "unavailable")) return null;
      throw error;
    }
    return sharedTerms(added, quote) >= 2 && contradicts(quote, added, { signal });
  };
}
