import { BRIEF_LIMITS, type Brief } from "#lib/domain/run/brief";
import { mostSections } from "#lib/domain/run/budget";
import type { Outline } from "#lib/domain/run/outline";
import type { Turn } from "#lib/domain/run/research";
import { orSkip } from "../branches";
import type { RunContext } from "../context";
import { assignFacts } from "../evidence/assign-facts";
import { type Corpus, thinEvidence } from "./corpus";

/** A section belongs to one persona when it found this share of the section's facts. */
const OWNED = 0.8;

const bare = (heading: string) => ({ heading, scope: "", subheadings: [], factIds: [] });

/** One section a heading, and no more than the run has planned calls for. */
function capSections(outline: Outline, { writer, words }: Brief): Outline {
  const merged = [...Map.groupBy(outline, ({ heading }) => heading.trim().toLowerCase()).values()].flatMap((same) =>
    same.slice(0, 1).map((first) => ({ ...first, factIds: same.flatMap(({ factIds }) => factIds) })),
  );
  return merged.slice(0, writer === "model" ? mostSections(words) : BRIEF_LIMITS.ownSections);
}

/** Says so when the outline is one report per persona, one after another, instead of a merged structure. */
export function findStapling(outline: Outline, turns: Turn[]): string | null {
  const place = (fact: Turn["facts"][number]) => `${fact.passageId}/${fact.start}`;
  const found = turns.flatMap((turn) => turn.facts.map((fact) => ({ fact, personaId: turn.personaId })));
  const owners = outline
    .filter(({ factIds }) => factIds.length > 0)
    .map(({ factIds }) => {
      const places = new Set(found.filter(({ fact }) => factIds.includes(fact.id)).map(({ fact }) => place(fact)));
      const finders = found.filter(({ fact }) => places.has(place(fact)));
      const shares = Map.groupBy(finders, ({ personaId }) => personaId);
      return [...shares].find(([, own]) => own.length >= OWNED * finders.length)?.[0];
    });
  const stapled = owners.length >= 3 && !owners.includes(undefined) && new Set(owners).size === owners.length;
  return stapled
    ? "Stapled outline: each section holds one persona’s findings, instead of merging them by subject."
    : null;
}

/** From the topic alone, so it is made while the interviews run. */
export async function draftOutline(run: RunContext): Promise<Outline> {
  const { outline } = await run.step("outline/draft", async (step) => ({
    type: "outline.drafted",
    outline: run.brief.outline.length
      ? run.brief.outline.map(bare)
      : capSections(await orSkip(step, "The draft outline", [], run.writer.draftOutline(step)), run.brief),
  }));
  return outline;
}

/** The draft, revised against what the interviews found, with each fact given its home section. */
export async function reviseOutline(run: RunContext, draft: Outline, corpus: Corpus): Promise<Outline> {
  const { outline } = await run.step("outline/revise", async (step) => {
    const thin = thinEvidence(corpus);
    if (thin) step.warn(thin);
    const assign = (planned: Outline) => assignFacts(planned, corpus.evidence, run.similarity);
    if (run.brief.outline.length) return { type: "outline.revised", outline: await assign(draft) };

    const complain = async (planned: Outline) =>
      findStapling(await assign(capSections(planned, run.brief)), corpus.turns);
    const revising = run.writer.reviseOutline(step, { draft, ...corpus, complain });
    // The article can do without one pass of the outline, but not without both.
    const revised = draft.length ? await orSkip(step, "The outline’s revision", draft, revising) : await revising;
    let outline = await assign(capSections(revised, run.brief));
    const surplus = revised
      .slice(outline.length)
      .filter(({ heading }) => !outline.some((kept) => kept.heading === heading));
    for (const { heading } of surplus)
      step.warn(`The section “${heading}” was dropped: ${run.brief.words} words leave no room for it.`);
    if (outline.every(({ factIds }) => !factIds.length)) {
      outline = [...outline, { ...bare(run.brief.topic), factIds: corpus.evidence.map(({ fact }) => fact.id) }];
    }
    const stapling = findStapling(outline, corpus.turns);
    if (stapling) step.warn(stapling);
    return { type: "outline.revised", outline };
  });
  return outline;
}
