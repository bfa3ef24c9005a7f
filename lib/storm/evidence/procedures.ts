import { claimsOf, type Section, type Sentence } from "#lib/domain/article/body";
import { type Evidence, procedureOf, unitsOf } from "#lib/domain/run/research";
import { wordCount } from "#lib/domain/text/word-count";
import { quoteInPlace, withTheirLists } from "./quote-instead";

export function proceduresIn(evidence: Evidence[]): Evidence[][] {
  const parts = evidence.filter((one) => procedureOf(one) !== null).sort((a, b) => a.fact.start - b.fact.start);
  return [...Map.groupBy(parts, procedureOf).values()];
}

const isStep = (evidence: Evidence) => unitsOf(evidence)[0]?.kind === "step";

/** Each step, warning and prerequisite must be cited, in any of its sentences. The lead-in and a lone "or" may be the writer's own. */
function isWhole(procedure: Evidence[], cited: Set<string>): boolean {
  const leadIns = procedure.map((one) => unitsOf(one)[0]?.leadIn ?? "");
  const isLink = (one: Evidence) =>
    leadIns.some((leadIn) => leadIn.endsWith(one.fact.quote)) ||
    (unitsOf(one)[0]?.kind === "prose" && wordCount(one.fact.quote) <= 1);
  const owed = procedure.filter((one) => isStep(one) || !isLink(one));
  const blocks = Map.groupBy(owed, (one) => unitsOf(one)[0]?.block);
  return [...blocks.values()].every((block) => block.some(({ fact }) => cited.has(fact.id)));
}

/** A procedure is included whole or not at all: where only some of its steps were kept, the source's own replace them. */
export function completeProcedures(
  sections: Section[],
  evidence: Evidence[],
  warn: (message: string) => void,
): Section[] {
  return proceduresIn(evidence).reduce((current, procedure) => {
    const cited = new Set(claimsOf(current).flatMap(({ sentence }) => sentence.factIds));
    if (!procedure.some((one) => isStep(one) && cited.has(one.fact.id)) || isWhole(procedure, cited)) return current;

    const { document, headings } = procedure[0]?.passage ?? {};
    warn(`The steps of “${headings?.at(-1) ?? document?.title}” were drafted only in part, so they are quoted whole.`);
    const ids = new Set(procedure.map(({ fact }) => fact.id));
    const isPart = ({ factIds }: Sentence) => factIds.some((id) => ids.has(id));
    // Only the first section that drafted a part of it gets the quotation.
    const home = current.find((section) => claimsOf([section]).some(({ sentence }) => isPart(sentence)));
    const others = evidence.filter(({ fact }) => !ids.has(fact.id));
    return current.map((section) => {
      const drafted = section.blocks.flatMap(({ sentences }) => sentences.filter(isPart));
      return quoteInPlace(section, new Set(withTheirLists(section, drafted)), section === home ? evidence : others);
    });
  }, sections);
}
