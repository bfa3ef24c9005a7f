import { BRIEF_LIMITS } from "#lib/domain/run/brief";
import type { Outline } from "#lib/domain/run/outline";
import type { Turn } from "#lib/domain/run/research";
import { orSkip, together } from "../branches";
import type { RunContext } from "../context";
import { assignFacts } from "../evidence/assign-facts";
import { type Corpus, corpusOf, gatherCorpus, thinEvidence } from "./corpus";
import { askAsPerson } from "./interview";

/** A section belongs to one persona when it found this share of the section's facts. */
const OWNED = 0.8;

const bare = (heading: string) => ({ heading, scope: "", subheadings: [], factIds: [] });

function capSections(outline: Outline): Outline {
  const distinct = Map.groupBy(outline, ({ heading }) => heading.trim().toLowerCase());
  return [...distinct.values()].flatMap((same) => same.slice(0, 1)).slice(0, BRIEF_LIMITS.sections);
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
      : capSections(await orSkip(step, "The draft outline", [], run.writer.draftOutline(step))),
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

    const complain = async (planned: Outline) => findStapling(await assign(capSections(planned)), corpus.turns);
    const revising = run.writer.reviseOutline(step, { draft, ...corpus, complain });
    // The article can do without one pass of the outline, but not without both.
    const revised = draft.length ? await orSkip(step, "The outline’s revision", draft, revising) : await revising;
    let outline = await assign(capSections(revised));
    if (outline.every(({ factIds }) => !factIds.length)) {
      outline = [...outline, { ...bare(run.brief.topic), factIds: corpus.evidence.map(({ fact }) => fact.id) }];
    }
    const stapling = findStapling(outline, corpus.turns);
    if (stapling) step.warn(stapling);
    return { type: "outline.revised", outline };
  });
  return outline;
}

/** Researches each section that a person wants and that has no facts yet. Then drops, visibly, those still without. */
export async function settleOutline(
  run: RunContext,
  planned: Outline,
  found: Corpus,
): Promise<{ outline: Outline; corpus: Corpus }> {
  const { brief } = run;
  const waited = brief.stopAtOutline ? await gatherCorpus(run, found.turns, "corpus/approved") : found;
  const wanted =
    brief.stopAtOutline || brief.outline.length > 0 ? planned.filter(({ factIds }) => !factIds.length) : [];
  const researched = await together(
    wanted.map(({ heading, scope }, index) => askAsPerson(run, scope ? `${heading}: ${scope}` : heading, index + 1)),
  );
  const corpus = researched.length ? await corpusOf(run, [...waited.turns, ...researched]) : waited;

  const { outline } = await run.step("outline/settle", async (step) => {
    // A fact has one home. What was researched for a section goes to it, even if the interviews had found it too.
    const taken = new Set<string>();
    const claim = (wants: (evidence: Corpus["evidence"][number]) => boolean) => {
      const ids = corpus.evidence
        .filter(wants)
        .map(({ fact }) => fact.id)
        .filter((id) => !taken.has(id));
      for (const id of ids) taken.add(id);
      return ids;
    };
    const homed = new Set(planned.flatMap(({ factIds }) => factIds));
    const filled = new Map(
      wanted.map((section, index) => {
        const learned = ({ fact }: Corpus["evidence"][number]) =>
          researched[index]?.facts.some(
            ({ passageId, start }) => passageId === fact.passageId && start === fact.start,
          ) ?? false;
        const homeless = claim((evidence) => learned(evidence) && !homed.has(evidence.fact.id));
        return [section, homeless.length ? homeless : claim(learned)];
      }),
    );
    const kept = planned.map((section) => {
      const own = filled.get(section) ?? claim(({ fact }) => section.factIds.includes(fact.id));
      return { ...section, factIds: own.toSorted((a, b) => section.factIds.indexOf(a) - section.factIds.indexOf(b)) };
    });
    // What a person asked while the run waited has had no chance of a home yet.
    const late = waited.evidence.filter(
      ({ fact }) => !taken.has(fact.id) && !found.evidence.some((old) => old.fact.id === fact.id),
    );
    const offered = await assignFacts(
      kept.map((section) => ({ ...section, factIds: [] })),
      late,
      run.similarity,
    );
    const settled = kept.map((section, index) => ({
      ...section,
      factIds: [...(offered[index]?.factIds ?? []), ...section.factIds],
    }));

    for (const { heading, factIds } of settled) {
      if (!factIds.length) step.warn(`The section “${heading}” was dropped: the sources have nothing for it.`);
    }
    return { type: "outline.settled", outline: settled.filter(({ factIds }) => factIds.length > 0) };
  });
  return { outline, corpus };
}
