import type { Outline } from "#lib/domain/run/outline";
import { type Evidence, procedureOf, unitsOf } from "#lib/domain/run/research";
import type { Similarity } from "../context";

/** Below this a fact has nothing to do with a section, and is better left unused than put there. */
const UNRELATED = 0.1;

/** Facts that only make sense together: a procedure, or the items of one list or table. */
function bundleOf(evidence: Evidence): string {
  const leadIn = unitsOf(evidence)[0]?.leadIn ?? (/[:：]$/.test(evidence.fact.quote) ? evidence.fact.quote : null);
  return procedureOf(evidence) ?? (leadIn ? `${evidence.passage.id}/${leadIn}` : evidence.fact.id);
}

/**
 * Semantic search over the run's own facts, with each section's heading and scope as the query. A fact goes to the one
 * section that it fits best, best fit first. Sections that already have their facts keep them, and take no more.
 */
export async function assignFacts(outline: Outline, evidence: Evidence[], similarity: Similarity): Promise<Outline> {
  const open = outline.filter(({ factIds }) => !factIds.length);
  const homed = new Set(outline.flatMap(({ factIds }) => factIds));
  const bundles = [
    ...Map.groupBy(
      evidence.filter(({ fact }) => !homed.has(fact.id)),
      bundleOf,
    ).values(),
  ];
  if (!open.length || !bundles.length) return outline;

  const scores = await similarity(
    open.map(({ heading, scope, subheadings }) => [heading, ...subheadings, scope].filter(Boolean).join(". ")),
    bundles.map((bundle) =>
      [
        bundle[0]?.passage.headings.at(-1) ?? bundle[0]?.passage.document.title,
        ...bundle.map(({ fact }) => fact.statement),
      ].join(". "),
    ),
  );
  const placed = bundles.map((bundle, column) => {
    const fits = scores.map((row) => row[column] ?? 0);
    const score = Math.max(...fits);
    return { bundle, score, section: open[fits.indexOf(score)] };
  });
  const ranked = placed.filter(({ score }) => score >= UNRELATED).sort((a, b) => b.score - a.score);

  return outline.map((section) => {
    const won = ranked
      .filter((one) => one.section === section)
      .flatMap(({ bundle }) => bundle.map(({ fact }) => fact.id));
    return { ...section, factIds: [...section.factIds, ...won] };
  });
}
