import type { Block } from "#lib/domain/article/body";
import type { Step, Writer } from "../writer";
import { choose, inReadingOrder } from "./choose";
import { sectionKey } from "./lines";
import { leadOf } from "./opening";
import { labelsOf, narrowings, quoted } from "./place";
import { quotablesOf } from "./quotables";
import type { Study } from "./study";

/** The best opening among the facts or, where none can stand first, the weightiest piece. */
export async function lead(
  study: Study,
  step: Step,
  { evidence, unused }: Parameters<Writer["lead"]>[1],
): ReturnType<Writer["lead"]> {
  const survey = await study.survey(step);
  const all = await quotablesOf(study, survey, [...evidence, ...unused]);
  const best = leadOf(study.brief, all);
  const chosen = best.length ? best : inReadingOrder(choose(all, { words: 1 }));

  const runs = [...Map.groupBy(chosen, ({ passage }) => sectionKey(passage)).values()];
  const blocks = runs.flatMap((run, at): Block[] => {
    const [first] = run;
    // The opening is labelled only where it holds for some readers. An exception always says where it is made.
    const isPlaced = first && (at > 0 || narrowings(first.evidence, survey.topic).length > 0);
    return quoted(run, isPlaced ? labelsOf(first.evidence, survey, []) : []);
  });
  return { title: study.brief.topic, lead: { heading: null, level: 1, blocks }, repeats: [] };
}
