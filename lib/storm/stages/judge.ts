import { type Article, evidenceOf } from "#lib/domain/article/article";
import { citationNumbers, withSubsections } from "#lib/domain/article/body";
import type { EventOf } from "#lib/domain/run/events";
import { orSkip, together } from "../branches";
import type { RunContext } from "../context";

/** The language model's doubts about an article's sentences, one call a section, if the brief asks for them. */
export async function judgeSections(run: RunContext, article: Article): Promise<EventOf<"section.judged">["doubts"]> {
  const { judge } = run.writer;
  if (!run.brief.modelJudge || !judge) return [];
  const facts = evidenceOf(article.research);

  const judged = await together(
    article.sections.flatMap(({ heading, level }, index) => {
      if (level > 2) return [];
      const section = withSubsections(article.sections, index);
      const evidence = [...citationNumbers(section).keys()].flatMap((id) => facts.get(id) ?? []);
      return run.step(`judge/${index}`, async (step) => ({
        type: "section.judged",
        doubts: await orSkip(
          step,
          `The model’s check of “${heading ?? "the lead"}”`,
          [],
          judge(step, { section, evidence }),
        ),
      }));
    }),
  );
  return judged.flatMap(({ doubts }) => doubts);
}
