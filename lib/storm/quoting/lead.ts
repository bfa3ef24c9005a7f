import type { Section } from "#lib/domain/body";
import { restrictionsOf } from "#lib/domain/scope";
import { wordCount } from "#lib/domain/word-count";
import { quoteBlocks } from "../evidence/quote-blocks";
import type { Step, Writer } from "../writer";
import { quotablesOf } from "./quotables";
import { labelled, placeOf } from "./section";
import type { Study } from "./study";
import { tiedTo } from "./ties";

const MOST_SENTENCES = 3;

/** The body's weightiest sentences that stand on their own, one from a passage. */
export async function lead(
  study: Study,
  step: Step,
  { evidence, words }: Parameters<Writer["lead"]>[1],
): ReturnType<Writer["lead"]> {
  const all = (await quotablesOf(study, step, evidence)).sort((a, b) => b.worth - a.worth);
  const alone = all.filter(
    ({ passage, unit, worth }) => unit.kind === "prose" && worth > 0 && tiedTo(passage, unit).length === 1,
  );
  const chosen: typeof all = [];
  for (const one of alone) {
    const length = [...chosen, one].reduce((sum, { text }) => sum + wordCount(text), 0);
    const unrestricted = restrictionsOf(one.evidence).length === 0;
    if (
      length <= words &&
      unrestricted &&
      chosen.length < MOST_SENTENCES &&
      !chosen.some(({ passage }) => passage === one.passage)
    )
      chosen.push(one);
  }
  const [best] = alone.length ? alone : all;
  const plain = quoteBlocks((chosen.length || !best ? chosen : [best]).map((one) => one.evidence));
  const blocks = chosen.length
    ? [{ kind: "prose" as const, depth: 0, sentences: plain.flatMap(({ sentences }) => sentences) }]
    : ((best && labelled(plain, placeOf(best.passage, []))) ?? plain);
  const section: Section = { heading: null, level: 1, blocks };
  return { title: study.brief.topic, lead: section, repeats: [] };
}
