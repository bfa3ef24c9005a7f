/** Returns a number from 0 up to 1. */
export type Random = () => number;

/** Park and Miller's generator, so that the same collection always trains the same policy. */
export function seededRandom(seed: number): Random {
  let state = (Math.abs(seed) % 2_147_483_646) + 1;
  const next = () => {
    state = (state * 48_271) % 2_147_483_647;
    return (state - 1) / 2_147_483_646;
  };
  // A small seed's first values are all near 0.
  for (let turn = 0; turn < 3; turn++) next();
  return next;
}

export function shuffled<Item>(items: Item[], random: Random): Item[] {
  return items
    .map((item) => ({ item, key: random() }))
    .sort((a, b) => a.key - b.key)
    .map(({ item }) => item);
}

/** An index, drawn in proportion to its weight. -1 if there is no weight left. */
export function draw(weights: number[], random: Random): number {
  let left = random() * weights.reduce((sum, weight) => sum + weight, 0);
  for (const [at, weight] of weights.entries()) {
    left -= weight;
    if (left < 0) return at;
  }
  return weights.findLastIndex((weight) => weight > 0);
}

/** Up to `count` different indexes. */
export function drawDistinct(weights: number[], count: number, random: Random): number[] {
  const left = [...weights];
  const drawn: number[] = [];
  for (let at = draw(left, random); at >= 0 && drawn.length < count; at = draw(left, random)) {
    drawn.push(at);
    left[at] = 0;
  }
  return drawn;
}
