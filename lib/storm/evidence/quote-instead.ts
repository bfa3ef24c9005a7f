import { type Block, makeSentence, type Section, type Sentence } from "#lib/domain/article/body";
import { endsInColon } from "#lib/domain/article/connectives";
import { structuresOf, withDependents } from "#lib/domain/article/structures";
import { type Evidence, procedureOf, scopeOf, unitsOf } from "#lib/domain/run/research";
import { plain } from "#lib/domain/text/rich-text";
import { wordCount } from "#lib/domain/text/word-count";
import { bundler } from "./assign-facts";
import { citedBy } from "./faults";
import { quoteBlocks } from "./quote-blocks";
import { runsOf } from "./runs";

/** A fact's scope, without the lead-ins that are quoted beside it. */
function placeOf(one: Evidence, quoted: Evidence[]): string {
  const isQuoted = (part: string) => endsInColon(part) && quoted.some(({ fact }) => fact.quote.endsWith(part));
  return scopeOf(one)
    .filter((part) => !isQuoted(part))
    .map((part) => part.replace(/[:：.。?？]$/, ""))
    .join(" › ");
}

/** Facts as marked quotations, each run under its whole scope, since the writer's words for that scope are gone. */
function quotations(evidence: Evidence[]): Block[] {
  const inOrder = [...Map.groupBy(evidence, ({ passage }) => passage.id).values()].flatMap((same) =>
    same.toSorted((a, b) => a.fact.start - b.fact.start),
  );
  const placed = runsOf(inOrder, (one) => procedureOf(one) ?? placeOf(one, evidence));
  return placed.flatMap((run) => {
    const place = run[0] ? placeOf(run[0], evidence) : "";
    const blocks = quoteBlocks(run).map((block, _index, all): Block => {
      // One item makes no list.
      const isProse = block.kind === "prose" || (block.kind === "item" && all.length === 1);
      return isProse ? { ...block, kind: "prose", quotation: true } : block;
    });
    const last = blocks.at(-1)?.sentences;
    // A lead-in whose list the research did not bring has nothing to say.
    if (last && blocks.at(-1)?.kind === "prose" && endsInColon(last.at(-1)?.text ?? "")) last.pop();
    const [first, ...rest] = blocks.filter(({ sentences }) => sentences.length > 0);
    if (!first) return [];
    if (first.kind === "prose") return [{ ...first, label: place }, ...rest];
    const leadIn = { ...makeSentence(plain(`${place}:`), []), leadIn: true as const };
    return [{ kind: "prose" as const, depth: 0, sentences: [leadIn] }, first, ...rest];
  });
}

/** Stands in for prose that was all held back: the first facts, as far as the length allows. */
export function quoteInstead(evidence: Evidence[], words: number): Block[] {
  const chosen: Evidence[] = [];
  for (const bundle of Map.groupBy(evidence, bundler(evidence)).values()) {
    const length = [...chosen, ...bundle].reduce((sum, { fact }) => sum + wordCount(fact.quote), 0);
    if (length <= words || !quotations(chosen).length) chosen.push(...bundle);
  }
  return quotations(chosen);
}

/** Some sentences with the whole lists and tables that they are part of, and all that leans on those. */
export function withTheirLists(section: Section, sentences: Sentence[]): Sentence[] {
  const prose = new Set(
    section.blocks.flatMap((block) => (block.kind === "prose" && !block.depth ? block.sentences : [])),
  );
  const structures = structuresOf(section).filter((structure) => structure.some((one) => sentences.includes(one)));
  const listed = structures.flat().filter((one) => !prose.has(one) || endsInColon(one.text));
  return withDependents(section, [...sentences, ...listed]);
}

/** Puts their facts' quotations where some sentences stood. A quoted step, item or lead-in brings the rest of its list. */
export function quoteInPlace(section: Section, leaving: Set<Sentence>, evidence: Evidence[]): Section {
  if (!leaving.size) return section;
  const bundleOf = bundler(evidence);
  const isListed = (one: Evidence) =>
    unitsOf(one)[0]?.kind !== "prose" || endsInColon(one.fact.quote) || procedureOf(one);
  const placed = section.blocks.flatMap((block) => block.sentences.map((sentence) => ({ block, sentence })));
  const staying = citedBy(
    placed.flatMap(({ sentence }) => (leaving.has(sentence) ? [] : [sentence])),
    evidence,
  );
  const quoted = new Set<Evidence>();

  const blocks = runsOf(placed, ({ block, sentence }) => leaving.has(sentence) || block).flatMap((run): Block[] => {
    const sentences = run.map(({ sentence }) => sentence);
    const [first] = run;
    if (!first) return [];
    if (!leaving.has(first.sentence)) return [{ ...first.block, sentences }];
    const cited = citedBy(sentences, evidence);
    const lists = new Set(cited.filter(isListed).map(bundleOf));
    const along = evidence.filter((one) => lists.has(bundleOf(one)) && !staying.includes(one));
    const facts = [...new Set([...cited, ...along])].filter((one) => !quoted.has(one));
    for (const one of facts) quoted.add(one);
    return quotations(facts).map((block) => ({ ...block, depth: block.depth + first.block.depth }));
  });
  return { ...section, blocks };
}
