import { readFileSync } from "node:fs";
import { jsonLines } from "../command";
import { handbookSentences, rewordings, SAMPLE } from "../handbook-sentences";

type Pair = { id: number; claim: string; evidence: string };

/** As many as are flawed on the labelled pages. */
const DISTORTED_EVERY = 6;

/**
 * An even sample of a file of claims, or else rewordings of the sample handbook. Each of those has its source and one
 * other sentence as evidence, so that no two pairs are alike and no cache helps.
 */
export async function claimPairs(count: number, file?: string): Promise<Pair[]> {
  if (file) {
    const rows = jsonLines<Pair>(readFileSync(file, "utf8"));
    const step = Math.max(1, Math.floor(rows.length / count));
    const sample = rows.filter((_, at) => at % step === 0).slice(0, count);
    return sample.map(({ claim, evidence }, id) => ({ id, claim, evidence }));
  }
  const { evidence } = await handbookSentences(SAMPLE);
  const [faithful, distorted] = [rewordings("faithful", evidence), rewordings("distorted", evidence)];
  const turns = new Map<unknown, number>();
  function next<Item>(items: Item[], owner: unknown, first = 0): Item {
    const turn = turns.get(owner) ?? first;
    turns.set(owner, turn + 1);
    return items[turn % items.length] as Item;
  }
  return Array.from({ length: count }, (_, id) => {
    const cases = id % DISTORTED_EVERY === DISTORTED_EVERY - 1 ? distorted : faithful;
    const { sentence, source } = next(cases, cases);
    const other = next(evidence, sentence, evidence.indexOf(source) + 1);
    return { id, claim: sentence, evidence: `${source.fact.quote} ${other.fact.quote}` };
  });
}
