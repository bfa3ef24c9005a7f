import { type Prompt, promptTokens } from "#lib/domain/models/chat";

/**
 * The prompt for as many of `items` as fit in `room` tokens. They come most useful first, and each is kept whole or
 * not at all. With `least: 1`, a prompt that has room for none keeps the first, and is then refused as too long.
 */
export function fit<Item, Composed extends Prompt>(
  room: number,
  items: Item[],
  compose: (kept: Item[]) => Composed,
  least: 0 | 1 = 1,
): Composed {
  const whole = compose(items);
  if (promptTokens(whole) <= room) return whole;

  const fits = (kept: Item[]) => promptTokens(compose(kept)) <= room;
  // One huge item must not keep out all the smaller ones after it.
  const candidates = items.filter((item) => fits([item]));
  let [low, high] = [Math.min(1, candidates.length), candidates.length];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (fits(candidates.slice(0, middle))) low = middle;
    else high = middle - 1;
  }
  return compose(low > 0 ? candidates.slice(0, low) : items.slice(0, least));
}

/** The first of every list, then the second of every list, and so on. */
export function inTurns<Item>(lists: Item[][]): Item[] {
  const ranked = lists.flatMap((list) => list.map((item, rank) => ({ item, rank })));
  return ranked.sort((a, b) => a.rank - b.rank).map(({ item }) => item);
}

export function leftOutWarning(count: number, what: string): string {
  return `${count} ${what} did not fit the model's context window. If the window is larger than Stormdesk takes it to be, enter it in Settings.`;
}
