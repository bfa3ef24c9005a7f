import { type Article, evidenceOf } from "#lib/domain/article/article";
import { citationNumbers, withSubsections } from "#lib/domain/article/body";
import { Problem } from "#lib/domain/problem";
import { stepKeys } from "#lib/domain/run/events";
import type { RunContext } from "./context";
import { assignFacts } from "./evidence/assign-facts";
import { lengthOf } from "./evidence/length";
import { distinctEvidence } from "./stages/corpus";
import { draftSection } from "./stages/section";

/** A first draft that cites nothing is replaced by quotations. Here there is a text already, so that is a failure. */
function withoutFallback(run: RunContext): RunContext {
  const section: RunContext["writer"]["section"] = async (step, input) => {
    const drafted = await run.writer.section(step, input);
    const cited = citationNumbers(drafted);
    if (input.evidence.some(({ fact }) => cited.has(fact.id))) return drafted;
    throw new Problem(
      "invalid",
      "No sentence of the new text cited a fact. Try again, or word the instruction differently.",
    );
  };
  return { ...run, writer: { ...run.writer, section } };
}

/** Proposes a new text for one section and its subsections, from its own facts and the unused ones that fit it best. */
export async function proposeRewrite(
  run: RunContext,
  article: Article,
  index: number,
  instruction: string,
): Promise<void> {
  const { sections } = article;
  const target = sections[index];
  if (!target?.heading || target.level !== 2)
    throw new Problem("invalid", "Only a section with a heading can be rewritten.");

  await run.step(stepKeys.section(index), async (step) => {
    const current = withSubsections(sections, index);
    const plan = (heading: string, start: number) => ({
      heading,
      scope: start === index ? instruction : "",
      subheadings: withSubsections(sections, start)
        .slice(1)
        .flatMap((part) => part.heading ?? []),
      factIds: [],
    });
    const planned = sections.flatMap(({ heading, level }, start) =>
      heading && level === 2 ? [plan(heading, start)] : [],
    );
    const place = sections.slice(0, index).filter(({ heading, level }) => heading && level === 2).length;

    const facts = evidenceOf(article.research);
    const factsOf = (ids: Iterable<string>) => [...ids].flatMap((id) => facts.get(id) ?? []);
    const cited = factsOf(citationNumbers(sections).keys());
    const unused = distinctEvidence([...cited, ...facts.values()]).filter((one) => !cited.includes(one));
    const outline = await assignFacts(planned, unused, run.similarity);
    const section = outline[place];
    const evidence = factsOf([...citationNumbers(current).keys(), ...(section?.factIds ?? [])]);
    if (!section || !evidence.length) {
      throw new Problem(
        "invalid",
        `The research has no facts for “${target.heading}”. Ask the expert a question about it first.`,
      );
    }
    const words = Math.max(Math.ceil(lengthOf(current)), 60);
    return draftSection(withoutFallback(run), step, index, {
      section,
      outline,
      evidence,
      words,
      rewrite: { current, instruction },
    });
  });
}
