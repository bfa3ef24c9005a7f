import { diffArrays } from "diff";
import { type Article, evidenceOf } from "#lib/domain/article/article";
import type { Section, Sentence } from "#lib/domain/article/body";
import { type Statement, statementsOf } from "#lib/domain/checking/statement";
import { auditRows, needsALook } from "#lib/domain/review/audit-rows";
import { tokensOf } from "#lib/domain/review/stale";
import { loadAudit } from "#lib/review/reviews";
import { type CitationsFile, sectionName } from "#lib/verify/citations/citations-file";
import { neighboursOf, publishedQuote } from "#lib/verify/citations/published-quote";
import { dismissalKey } from "#lib/verify/dismissals";
import type { Page } from "#lib/verify/page";

type Word = { word: string; sentence?: Sentence };

const wordsOf = (sections: Section[]): Word[] =>
  sections.flatMap(({ blocks }) =>
    blocks.flatMap(({ label = "", sentences }) => [
      ...tokensOf(label).map((word) => ({ word })),
      ...sentences.flatMap((sentence) => tokensOf(sentence.text).map((word) => ({ word, sentence }))),
    ]),
  );

/** For each sentence of the page, by id, those of the article that it holds words of. A reader may cut them otherwise. */
function sentencesBehind(page: Page, article: Article): Map<string, Set<Sentence>> {
  const [written, read] = [wordsOf(article.sections), wordsOf(page.sections)];
  const behind = new Map<string, Set<Sentence>>();
  let [from, to] = [0, 0];
  const bare = (words: Word[]) => words.map(({ word }) => word);
  for (const { added, removed, count } of diffArrays(bare(written), bare(read))) {
    for (let at = 0; at < count && !added && !removed; at++) {
      const [sentence, id] = [written[from + at]?.sentence, read[to + at]?.sentence?.id];
      if (sentence && id) behind.set(id, (behind.get(id) ?? new Set()).add(sentence));
    }
    if (!added) from += count;
    if (!removed) to += count;
  }
  return behind;
}

/** An article's citations, by the sentences of its page as `verify` will read them. */
export async function citationsOf(
  article: Article,
  page: Page,
): Promise<Pick<CitationsFile, "sections" | "neighbours">> {
  const evidence = evidenceOf(article.research);
  const rows = new Map(auditRows(await loadAudit(article)).map((row) => [row.sentence.id, row]));
  const behind = sentencesBehind(page, article);
  const statements = statementsOf(page);

  function isAccepted(sentences: Sentence[]): boolean {
    const own = sentences.flatMap(({ id }) => rows.get(id) ?? []);
    const wasFlagged = own.some(({ concerns, finding }) => concerns.length > 0 || finding?.cleared);
    return (wasFlagged || sentences.some(({ leadIn }) => leadIn)) && !own.some(needsALook);
  }

  const evidenceFor = (sentences: Sentence[]) =>
    [...new Set(sentences.flatMap(({ factIds }) => factIds))].flatMap((factId) => evidence.get(factId) ?? []);

  function entryOf({ id, text }: Sentence): CitationsFile["sections"][number]["sentences"] {
    const sentences = [...(behind.get(id) ?? [])];
    const quotes = evidenceFor(sentences).map(publishedQuote);
    const cites = [...new Map(quotes.map((quote) => [JSON.stringify(quote), quote])).values()];
    const accepted = isAccepted(sentences) ? dismissalKey([], statements.get(id) as Statement) : undefined;
    return cites.length || accepted ? [{ text, accepted, cites: cites.length ? cites : undefined }] : [];
  }

  const neighbours = new Map<string, string>();
  for (const one of evidenceFor([...behind.values()].flatMap((sentences) => [...sentences]))) {
    const quote = publishedQuote(one);
    if (!quote.external && !neighbours.has(sectionName(quote)))
      neighbours.set(sectionName(quote), await neighboursOf(one.passage));
  }
  return {
    sections: page.sections
      .map(({ heading, blocks }) => ({
        heading,
        sentences: blocks.flatMap((block) => block.sentences.flatMap(entryOf)),
      }))
      .filter(({ sentences }) => sentences.length > 0),
    neighbours: Object.fromEntries([...neighbours].sort(([one], [other]) => (one < other ? -1 : 1))),
  };
}
