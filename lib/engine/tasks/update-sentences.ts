import { type CheckOptions, claimChecker } from "#lib/checking/check-claims";
import type { Article, RevisionContent } from "#lib/domain/article/article";
import { evidenceOf } from "#lib/domain/article/article";
import { type Block, type HeldBack, makeSentence, type Section, type Sentence } from "#lib/domain/article/body";
import { settingsOf } from "#lib/domain/checking/scope";
import type { SourceChange } from "#lib/domain/review/stale";
import { type Evidence, procedureOf } from "#lib/domain/run/research";
import { detectLanguage } from "#lib/domain/text/language";
import { claimOf, quotes } from "#lib/review/check-article";
import { quoteBlocks } from "#lib/storm/evidence/quote-blocks";
import { dropEmptySections } from "#lib/storm/evidence/tidy";

/** What stands in a stale fact's place: nothing if its words are gone, a whole procedure if that was renumbered. */
export type Successor = { change: SourceChange; evidence: Evidence[] };

const shapeOf = ({ kind, columns }: Block): string =>
  kind === "row" ? `row ${columns}` : kind === "code" ? kind : "text";

/**
 * Puts the stale sentences on their sources' new words and leaves all others as they are. A sentence keeps its own
 * wording if the new words still support it, takes theirs if not, and is held back if they are gone.
 */
export async function updateSentences(
  article: Article,
  successors: Map<string, Successor>,
  options: CheckOptions = {},
): Promise<RevisionContent> {
  const known = evidenceOf(article.research);
  const settings = settingsOf(article);
  const check = claimChecker(options);
  const heldBack: HeldBack[] = [...article.heldBack];
  const citedBy = ({ factIds }: Sentence) => factIds.flatMap((id) => known.get(id) ?? []);

  const renumbered = new Map<string | null, Evidence[]>();
  for (const [factId, { change, evidence }] of successors) {
    const old = known.get(factId);
    if (old && change.renumbered) renumbered.set(procedureOf(old), evidence);
  }

  async function stillHolds(sentence: Sentence, block: Block, section: Section, cited: Evidence[]): Promise<boolean> {
    if (cited.some((one) => quotes(sentence.text, one))) return true;
    if (sentence.factIds.every((id) => (successors.get(id)?.change.kind ?? "context") === "context")) return true;
    // A quotation follows its source, even where the old words would still be true.
    if (citedBy(sentence).some((one) => quotes(sentence.text, one))) return false;
    const { verdict } = await check(claimOf({ sentence, block, section }, cited, settings.get(sentence.id) ?? ""));
    // The source's words would not fit a translated article. Its sentence stays, flagged for the reviewer.
    const language = detectLanguage(sentence.text);
    return (
      verdict === "supported" ||
      cited.some(({ passage }) => language && language !== (passage.document.language ?? language))
    );
  }

  async function mend(block: Block, section: Section, placed: Set<string>): Promise<Block[]> {
    const sentences: Sentence[] = [];
    const following: Evidence[] = [];
    const unplaced = (evidence: Evidence[]) =>
      evidence.filter(({ fact }) => !placed.has(fact.id) && placed.add(fact.id));
    for (const sentence of block.sentences) {
      const old = citedBy(sentence);
      const procedure =
        block.kind !== "prose" || section.heading ? old.map(procedureOf).find((id) => renumbered.has(id)) : null;
      const holdBack = (reason: string) =>
        heldBack.push({ text: sentence.text, reason, factIds: sentence.factIds, heading: section.heading });
      if (procedure) {
        following.push(...unplaced(renumbered.get(procedure) ?? []));
        if (!old.some((one) => quotes(sentence.text, one)))
          holdBack("Its procedure's steps changed, so the source's steps stand in its place.");
        continue;
      }
      if (!sentence.factIds.some((id) => successors.has(id))) {
        sentences.push(sentence);
        continue;
      }
      const cited = old.flatMap((one) => {
        const { change, evidence = [one] } = successors.get(one.fact.id) ?? {};
        return change?.renumbered ? evidence.filter(({ fact }) => change.newQuote?.includes(fact.quote)) : evidence;
      });
      if (cited.length === 0) holdBack("Its source no longer says this.");
      else if (await stillHolds(sentence, block, section, cited)) {
        sentences.push({
          ...sentence,
          ...makeSentence(
            sentence,
            cited.map(({ fact }) => fact.id),
          ),
        });
      } else {
        if (!old.some((one) => quotes(sentence.text, one)))
          holdBack("Its source changed, so the source's new words stand in its place.");
        const fresh = unplaced(cited);
        const quoted = quoteBlocks(fresh);
        const fits =
          quoted.every((one) => shapeOf(one) === shapeOf(block)) && (block.kind !== "code" || quoted.length === 1);
        if (fits) sentences.push(...quoted.flatMap((one) => one.sentences));
        else following.push(...fresh);
      }
    }
    const [first, ...rest] = quoteBlocks(following);
    if (sentences.length) return [{ ...block, sentences }, ...(first ? [first] : []), ...rest];
    return first ? [{ ...first, ...(block.label && { label: block.label }) }, ...rest] : [];
  }

  const sections: Section[] = [];
  for (const section of article.sections) {
    const blocks: Block[] = [];
    const placed = new Set<string>();
    for (const block of section.blocks) blocks.push(...(await mend(block, section, placed)));
    sections.push({ ...section, blocks });
  }
  const emptied = sections.some(({ blocks }, index) => blocks.length < (article.sections[index]?.blocks.length ?? 0));
  const tidy = emptied ? dropEmptySections(sections) : sections;
  const lead = tidy[0]?.heading === null ? [] : [{ heading: null, level: 1, blocks: [] }];
  return { title: article.title, sections: [...lead, ...tidy], heldBack };
}
