import { type CheckOptions, claimChecker } from "#lib/checking/check-claims";
import type { Article, RevisionContent } from "#lib/domain/article/article";
import { type HeldBack, makeSentence, mapSentences, type Section, type Sentence } from "#lib/domain/article/body";
import { endsInColon } from "#lib/domain/article/connectives";
import { type Entry, type PassageRange, type StaleSentence, wordingKey } from "#lib/domain/review/stale";
import type { Evidence } from "#lib/domain/run/research";
import { dropEmptySections } from "#lib/storm/evidence/tidy";
import { evidenceIn, type Outcome, outcomesOf, wordingJudge } from "./outcomes";
import { successorsOf } from "./successors";
import { takesBackByModel } from "./takes-back";
import { updateSection } from "./update-section";

export const rangeKey = ({ passageId, start, end }: PassageRange): string => `${passageId}/${start}/${end}`;

/** Stores some quotes from one document as facts, and gives them. */
type RecordFacts = (quotes: Evidence[]) => Promise<Evidence[]>;

/** The sentences that end in a colon with nothing below them to introduce. */
function emptyLeadIns({ blocks }: Section): Sentence[] {
  return blocks.flatMap(({ kind, depth, sentences }, index) => {
    const [last, next] = [sentences.at(-1), blocks[index + 1]];
    const leads = next && (next.depth > depth || (kind === "prose" && next.kind !== "prose"));
    return last && kind !== "code" && kind !== "row" && endsInColon(last.text) && !leads ? [last] : [];
  });
}

function withoutEmptiedLeadIns(was: Section, now: Section, holdBack: (sentence: Sentence) => void): Section {
  const always = emptyLeadIns(was).map(({ text }) => wordingKey(text));
  const had = was.blocks.flatMap(({ sentences }) => sentences.map(({ text }) => wordingKey(text)));
  const emptied = emptyLeadIns(now).filter(
    ({ text }) => had.includes(wordingKey(text)) && !always.includes(wordingKey(text)),
  );
  if (emptied.length === 0) return now;
  emptied.forEach(holdBack);
  const [rest = now] = mapSentences([now], (sentence) => (emptied.includes(sentence) ? [] : [sentence]));
  return withoutEmptiedLeadIns(was, rest, holdBack);
}

/** A quotation that has moved, or given way to its new wording, is still there. All else that is taken out is shown. */
function isLost({ action, wasQuotation, successors }: Outcome, homeless: Set<Entry>): boolean {
  if (action === "quote") return !wasQuotation;
  const hasArrived = successors.some(({ moved, run }) => moved && !run.some((entry) => homeless.has(entry)));
  return action === "drop" && !(wasQuotation && hasArrived);
}

/**
 * The article with its stale sentences, and the structures that they are part of, on the sources as they are now.
 * All other sentences stay as they are, and so keep their verdicts and decisions.
 */
export async function updateArticle(
  article: Article,
  stale: StaleSentence[],
  record: RecordFacts,
  options: CheckOptions = {},
): Promise<RevisionContent> {
  const stillHolds = wordingJudge(article, claimChecker(options));
  const successors = await successorsOf(article, stale, takesBackByModel(options.signal));
  const moved = new Set([...successors.values()].flatMap((one) => (one.moved ? one.run : [])));
  // Which words are needed is known only at the end, so until then a new fact goes by its place.
  const quotes = new Map<string, Evidence>();
  const cite = (entry: Entry): Evidence => {
    const { passage, fact } = evidenceIn(entry);
    const quote = { passage, fact: { ...fact, id: rangeKey(fact) } };
    quotes.set(quote.fact.id, quote);
    return quote;
  };

  const taken: (HeldBack & { outcome?: Outcome })[] = [];
  const updated: Section[] = [];
  for (const section of article.sections) {
    const { heading } = section;
    const outcomes = await outcomesOf(article, section, successors, stillHolds);
    const mended = updateSection(section, outcomes, { cite, moved });
    for (const [{ text, factIds }, outcome] of outcomes)
      taken.push({ text, factIds, heading, reason: outcome.reason ?? "", outcome });
    const reason = "Nothing is left of what it introduced.";
    updated.push(
      withoutEmptiedLeadIns(section, mended, ({ text, factIds }) => taken.push({ text, factIds, heading, reason })),
    );
  }

  const ids = new Map<string, string>();
  for (const group of Map.groupBy(quotes.values(), ({ passage }) => passage.document.id).values())
    for (const { fact } of await record(group)) ids.set(rangeKey(fact), fact.id);
  const stored = (factIds: string[]) => factIds.map((id) => ids.get(id) ?? id);
  const sections = mapSentences(updated, (sentence) => [
    sentence.factIds.some((id) => ids.has(id))
      ? { ...sentence, ...makeSentence(sentence, stored(sentence.factIds)) }
      : sentence,
  ]);
  const heldBack = taken.flatMap(({ outcome, ...one }) =>
    !outcome || isLost(outcome, moved) ? [{ ...one, factIds: stored(one.factIds) }] : [],
  );
  const emptied = sections.some(({ blocks }, index) => blocks.length < (article.sections[index]?.blocks.length ?? 0));
  const tidy = emptied ? dropEmptySections(sections) : sections;
  const lead = tidy[0]?.heading === null ? [] : [{ heading: null, level: 1, blocks: [] }];
  return { title: article.title, sections: [...lead, ...tidy], heldBack: [...article.heldBack, ...heldBack] };
}
