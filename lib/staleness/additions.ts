import { opensException, pointsBack } from "#lib/domain/article/connectives";
import { type Entry, textOf, wordingLikeness } from "#lib/domain/review/stale";
import { EXCEPTION, EXEMPTION, NEGATION } from "#lib/domain/text/cues";
import { wordCount } from "#lib/domain/text/word-count";
import { isParagraph, sameSection } from "./source-structures";
import { sharedTerms, type TakesBack } from "./takes-back";
import type { Versions } from "./versions";

/** Each costs up to three questions to the model, and a rewritten page has no end of new sentences. */
const MOST_JUDGED = 4;
/** In words. A notice such as "Deprecated since 2024." need not name what it is about. */
const NOTICE = 10;
/** A neighbour this like its former wording has only been touched up. */
const TOUCHED_UP = 0.7;
const LONGEST_CHAIN = 3;

/** The sentences that one leans on with a "this" or a "however", in reading order. */
export function antecedentsOf(entry: Entry, entries: Entry[]): Entry[] {
  const chain: Entry[] = [];
  for (let at = entries.indexOf(entry); chain.length < LONGEST_CHAIN; at--) {
    const [one, previous] = [entries[at], entries[at - 1]];
    if (!one || !previous || one.unit.kind === "row" || one.unit.kind === "code" || !pointsBack(textOf(one))) break;
    const adjoins = previous.unit.block === one.unit.block || (isParagraph(one) && isParagraph(previous));
    if (!adjoins || !sameSection(one, previous)) break;
    chain.unshift(previous);
  }
  return chain;
}

/** New sentences in a quote's own paragraph, and new paragraphs around it or its list, or at the top of its section. Nearest first. */
function newBeside(run: Entry[], { after, structureOf, isNew, formerWording }: Versions): Entry[] {
  const [first, last] = [run[0], run.at(-1)];
  if (!first || !last) return [];
  const { members = run, leadIn } = (isParagraph(first) ? undefined : structureOf(first)) ?? {};
  const section = after.filter((entry) => sameSection(entry, first));
  const top = section[0]?.unit.block;
  const [from, to] = [(leadIn ?? members[0] ?? first).unit.block, (members.at(-1) ?? last).unit.block];
  // A sentence added to an old paragraph is about that paragraph.
  const isNewParagraph = (block: number) =>
    section.every((entry) => entry.unit.block !== block || (isNew(entry) && !formerWording(entry)));
  const distance = (entry: Entry) => Math.abs(after.indexOf(entry) - after.indexOf(last));
  return section
    .filter((entry, index) => {
      const { block, kind, depth } = entry.unit;
      if (run.includes(entry) || !isNew(entry) || kind === "row" || kind === "code") return false;
      const isOwn = block === last.unit.block || block === first.unit.block;
      const isNested = block === last.unit.block + 1 && depth > last.unit.depth && kind === "prose";
      const isAround =
        isParagraph(entry) && (block === from || ([top, from - 1, to + 1].includes(block) && isNewParagraph(block)));
      if (!isOwn && !isNested && !isAround) return false;
      // The lead-in of a later list speaks of that list.
      if (block > to && structureOf(entry)?.leadIn === entry && !pointsBack(textOf(entry))) return false;
      // "This was removed" speaks of what comes just before it, and at the top of a section of all that follows.
      const previous = section[index - 1];
      if (!previous || !pointsBack(textOf(entry))) return true;
      const about = section.slice(0, index).findLast((earlier) => !isNew(earlier) || run.includes(earlier));
      return !about || (section.indexOf(first) < index && [last.unit.block, to].includes(about.unit.block));
    })
    .sort((one, other) => distance(one) - distance(other));
}

const denies = (text: string) => NEGATION.test(text) || EXCEPTION.test(text);

/** Spares the model most of a rewritten page. */
function mayBear(entry: Entry, quote: string, { formerWording }: Versions): boolean {
  const [text, former] = [textOf(entry), formerWording(entry)];
  if (former && wordingLikeness(former.tokens, entry.tokens) >= TOUCHED_UP && denies(text) === denies(textOf(former)))
    return false;
  return wordCount(text) <= NOTICE || pointsBack(text) || sharedTerms(text, quote) >= (denies(text) ? 1 : 2);
}

/** "This does not apply to trials" contradicts nothing, so no model finds it. It may close a paragraph of several rules. */
const exempts = (added: string, quote: string) =>
  EXEMPTION.test(added) && (pointsBack(added) || sharedTerms(added, quote) >= 2);

/** What was added beside some quoted words that limits or contradicts them, in reading order. */
export async function retractionsOf(run: Entry[], versions: Versions, takesBack: TakesBack): Promise<Entry[]> {
  if (run.some(({ unit }) => unit.kind === "code")) return [];
  const quote = run.map(textOf).join(" ");
  const next = versions.after[versions.after.indexOf(run.at(-1) as Entry) + 1];
  const near = newBeside(run, versions).filter((entry) => mayBear(entry, quote, versions));
  async function bears(text: string, entry: Entry): Promise<boolean> {
    if (exempts(text, quote) || (entry === next && opensException(text))) return true;
    if (near.indexOf(entry) >= MOST_JUDGED) return false;
    // Without the model, better a needless look than a retraction missed. A reworded rule is about itself.
    return (await takesBack(text, quote)) ?? (!versions.formerWording(entry) && (pointsBack(text) || denies(text)));
  }
  const found: Entry[] = [];
  for (const entry of near) {
    if (!(await bears(textOf(entry), entry))) continue;
    // A neighbour that always read like this is no news.
    const former = versions.formerWording(entry);
    if (!former || !(await bears(textOf(former), entry))) found.push(entry);
  }
  return versions.after.filter((entry) => found.includes(entry));
}
