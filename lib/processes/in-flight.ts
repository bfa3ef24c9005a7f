import PQueue from "p-queue";

/** Enough sentences for the models' batches to form, and for the quick and the large one to work at once. */
const SENTENCES = 32;
/** Compute nodes are kept busy by this many times as much. */
const FOR_NODES = 8;
/** Results wait for their turn in a window of this many widths, so that one slow item does not stop the rest. */
const WINDOW = 8;

const widened = (width: number) => (process.env.STORMDESK_QUEUE_URL?.trim() ? FOR_NODES * width : width);

function handled<Result>(promise: Promise<Result>): Promise<Result> {
  // It is awaited later, at its turn.
  promise.catch(() => {});
  return promise;
}

/**
 * Works on several items at once, for work that waits for a model, and gives the results in the items' order. A failure
 * is thrown at its turn. However it ends, no work goes on afterwards.
 */
export async function* inFlight<Item, Result>(
  items: Iterable<Item>,
  work: (item: Item) => Promise<Result>,
  width = SENTENCES,
): AsyncGenerator<Result> {
  const queue = new PQueue({ concurrency: widened(width) });
  const results: Promise<Result>[] = [];
  try {
    for (const item of items) {
      results.push(handled(queue.add(() => work(item))));
      if (results.length === WINDOW * queue.concurrency) yield await (results.shift() as Promise<Result>);
    }
    for (const result of results) yield await result;
  } finally {
    queue.clear();
    await queue.onIdle();
  }
}

/** What `produce` gives for each item in turn. The next item is begun early, so that the models never run dry between two. */
export async function* overlapped<Item, Result>(
  items: Iterable<Item>,
  produce: (item: Item) => AsyncGenerator<Result>,
): AsyncGenerator<Result> {
  const begun: { rest: AsyncGenerator<Result>; first: Promise<IteratorResult<Result>> }[] = [];
  async function* oldest(): AsyncGenerator<Result> {
    const { first, rest } = begun[0] as (typeof begun)[number];
    const { done, value } = await first;
    if (!done) yield value;
    yield* rest;
    begun.shift();
  }
  try {
    for (const item of items) {
      const rest = produce(item);
      begun.push({ rest, first: handled(rest.next()) });
      if (begun.length > widened(1)) yield* oldest();
    }
    while (begun.length) yield* oldest();
  } finally {
    await Promise.allSettled(begun.map(({ rest }) => rest.return(undefined)));
  }
}
