import type { EventOf } from "#lib/domain/run/events";
import { spotOf } from "#lib/domain/run/interviews";
import type { Outline, PlannedSection } from "#lib/domain/run/outline";
import type { Turn } from "#lib/domain/run/research";
import { together } from "../branches";
import type { RunContext } from "../context";
import { assignFacts, shareOutFacts } from "../evidence/assign-facts";
import { type Corpus, corpusOf, gatherCorpus } from "./corpus";
import { askAsPerson } from "./interview";

type Settled = EventOf<"outline.settled" | "outline.returned">;

/** Gives each section its facts: those that it was planned with, that were researched for it, or that came late. */
async function fill(
  run: RunContext,
  planned: Outline,
  researched: Map<PlannedSection, Turn | undefined>,
  { evidence }: Corpus,
  lateIds: string[],
): Promise<Outline> {
  const known = new Set(evidence.map(({ fact }) => fact.id));
  const wishes = planned.map((section) => {
    // The interviews may have found the same words, and then their fact stands for both.
    const spots = researched.get(section)?.facts.map(spotOf) ?? [];
    const learned = spots.flatMap((spot) => evidence.filter(({ fact }) => spotOf(fact) === spot));
    const factIds = [...section.factIds.filter((id) => known.has(id)), ...learned.map(({ fact }) => fact.id)];
    return { ...section, factIds };
  });
  const kept = await shareOutFacts(wishes, evidence, run.similarity);

  const homed = new Set(kept.flatMap(({ factIds }) => factIds));
  const late = evidence.filter(({ fact }) => lateIds.includes(fact.id) && !homed.has(fact.id));
  const open = kept.map((section) => ({ ...section, factIds: [] }));
  const offered = await assignFacts(open, late, run.similarity);
  return kept.map((section, index) => ({
    ...section,
    factIds: [...(offered[index]?.factIds ?? []), ...section.factIds],
  }));
}

/**
 * Waits for a person's approval if the brief asks for it, and researches each section that they want and that has no
 * facts yet. Sections still without are dropped, visibly. If none is left, the outline goes back to that person.
 */
export async function settleOutline(
  run: RunContext,
  proposed: Outline,
  found: Corpus,
): Promise<{ outline: Outline; corpus: Corpus }> {
  const { stopAtOutline, outline: ownHeadings } = run.brief;
  const early = new Set(found.evidence.map(({ fact }) => fact.id));
  let questions = 0;

  for (let returns = 0; ; returns++) {
    const again = returns ? `/${returns}` : "";
    const planned = stopAtOutline ? (await run.approval("outline", returns)).outline : proposed;
    const waited = stopAtOutline ? await gatherCorpus(run, found.turns, `corpus/approved${again}`) : found;
    const wanted = stopAtOutline || ownHeadings.length > 0 ? planned.filter(({ factIds }) => !factIds.length) : [];
    const answers = await together(
      wanted.map(({ heading, scope }) => askAsPerson(run, scope ? `${heading}: ${scope}` : heading, ++questions)),
    );
    const corpus = answers.length ? await corpusOf(run, [...waited.turns, ...answers]) : waited;

    const settled = await run.step<Settled>(`outline/settle${again}`, async (step) => {
      const researched = new Map(wanted.map((section, index) => [section, answers[index]]));
      // What a person asked while the run waited has had no chance of a home yet.
      const lateIds = waited.evidence.map(({ fact }) => fact.id).filter((id) => !early.has(id));
      const filled = await fill(run, planned, researched, corpus, lateIds);
      const outline = filled.filter(({ factIds }) => factIds.length > 0);
      const empty = filled.filter(({ factIds }) => !factIds.length).map(({ heading }) => `“${heading}”`);
      if (stopAtOutline && !outline.length) {
        const reason = `The sources have nothing for ${new Intl.ListFormat("en", { type: "disjunction" }).format(empty)}, so nothing was written. Reword the headings, or keep a section that has facts.`;
        return { type: "outline.returned", reason, outline: proposed };
      }
      for (const heading of empty) step.warn(`The section ${heading} was dropped: the sources have nothing for it.`);
      return { type: "outline.settled", outline };
    });
    if (settled.type === "outline.settled") return { outline: settled.outline, corpus };
  }
}
