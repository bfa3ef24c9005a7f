import { endsInColon } from "#lib/domain/article/connectives";
import type { Outline } from "#lib/domain/run/outline";
import { type Evidence, procedureOf, unitsOf } from "#lib/domain/run/research";
import type { Similarity } from "../context";

/** Below this a fact has nothing to do with a section, and is better left unused than put there. */
const UNRELATED = 0.1;

/** Names the facts that only make sense together: a procedure, a list or table with its lead-in, or a paragraph. */
export function bundler(evidence: Evidence[]): (one: Evidence) => string {
  const listOf = (one: Evidence) => {
    const leadIn = unitsOf(one)[0]?.leadIn;
    return leadIn ? `${one.passage.document.id}/${one.passage.headings.join("/")}/${leadIn}` : null;
  };
  const introducedBy = ({ fact, passage }: Evidence) =>
    endsInColon(fact.quote) &&
    evidence.find((item) => {
      const leadIn = unitsOf(item)[0]?.leadIn;
      return item.passage.id === passage.id && leadIn && fact.quote.endsWith(leadIn);
    });
  return (one) =>
    procedureOf(one) ??
    listOf(one) ??
    listOf(introducedBy(one) || one) ??
    `${one.passage.id}/paragraph/${unitsOf(one)[0]?.block}`;
}

/** How well each bundle fits each section, a row a section. */
function fitsOf(sections: Outline, bundles: Evidence[][], similarity: Similarity): Promise<number[][]> {
  return similarity(
    sections.map(({ heading, scope, subheadings }) => [heading, ...subheadings, scope].filter(Boolean).join(". ")),
    bundles.map((bundle) =>
      [
        bundle[0]?.passage.headings.at(-1) ?? bundle[0]?.passage.document.title,
        ...bundle.map(({ fact }) => fact.statement),
      ].join(". "),
    ),
  );
}

const idsOf = (bundle: Evidence[]) => bundle.map(({ fact }) => fact.id);

/**
 * Semantic search over the run's own facts, with each section's heading and scope as the query. A fact goes to the one
 * section that it fits best, best fit first. Sections that already have their facts keep them, and take no more.
 */
export async function assignFacts(outline: Outline, evidence: Evidence[], similarity: Similarity): Promise<Outline> {
  const open = outline.filter(({ factIds }) => !factIds.length);
  const homed = new Set(outline.flatMap(({ factIds }) => factIds));
  const homeless = evidence.filter(({ fact }) => !homed.has(fact.id));
  const bundles = [...Map.groupBy(homeless, bundler(homeless)).values()];
  if (!open.length || !bundles.length) return outline;

  const scores = await fitsOf(open, bundles, similarity);
  const placed = bundles.map((bundle, column) => {
    const fits = scores.map((row) => row[column] ?? 0);
    const score = Math.max(...fits);
    return { bundle, score, section: open[fits.indexOf(score)] };
  });
  const ranked = placed.filter(({ score }) => score >= UNRELATED).sort((a, b) => b.score - a.score);

  return outline.map((section) => {
    const won = ranked.filter((one) => one.section === section).flatMap(({ bundle }) => idsOf(bundle));
    return { ...section, factIds: [...section.factIds, ...won] };
  });
}

/**
 * Where sections name the same fact, or parts of one procedure, the section that it fits best gets it, with what belongs
 * to it. No section is emptied by that: it keeps what fits it best, and shares that only if its rival has nothing else.
 */
export async function shareOutFacts(outline: Outline, evidence: Evidence[], similarity: Similarity): Promise<Outline> {
  const named = outline.flatMap(({ factIds }) => [...new Set(factIds)]);
  const wanted = evidence.filter(({ fact }) => named.includes(fact.id));
  const rivalsFor = (bundle: Evidence[]) =>
    outline.filter(({ factIds }) => bundle.some(({ fact }) => factIds.includes(fact.id)));
  const isContested = (one: Evidence) =>
    procedureOf(one) !== null || named.indexOf(one.fact.id) !== named.lastIndexOf(one.fact.id);
  const contested = [...Map.groupBy(wanted, bundler(wanted)).values()].filter(
    (bundle) => bundle.some(isContested) && rivalsFor(bundle).length > 1,
  );
  if (!contested.length) return outline;

  const scores = await fitsOf(outline, contested, similarity);
  const bids = contested
    .flatMap((bundle, column) =>
      rivalsFor(bundle).map((section) => ({ bundle, section, fit: scores[outline.indexOf(section)]?.[column] ?? 0 })),
    )
    .sort((a, b) => b.fit - a.fit);
  const disputed = new Set(contested.flatMap(idsOf));
  const held = new Map(outline.map((section) => [section, section.factIds.filter((id) => !disputed.has(id))]));
  const given = new Set<Evidence[]>();
  const grant = (deserves: (bid: (typeof bids)[number], isEmpty: boolean) => boolean) => {
    for (const bid of bids) {
      if (!deserves(bid, held.get(bid.section)?.length === 0)) continue;
      held.get(bid.section)?.push(...idsOf(bid.bundle));
      given.add(bid.bundle);
    }
  };
  grant(({ bundle }, isEmpty) => isEmpty && !given.has(bundle));
  grant((_bid, isEmpty) => isEmpty);
  grant(({ bundle }) => !given.has(bundle));

  return outline.map((section) => {
    const own = held.get(section) ?? [];
    return { ...section, factIds: [...new Set([...section.factIds.filter((id) => own.includes(id)), ...own])] };
  });
}
