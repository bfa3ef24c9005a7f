import type { claimChecker } from "#lib/checking/check-claims";
import { opensException, pointsBack } from "#lib/domain/article/connectives";
import { type Entry, likeness, textOf } from "#lib/domain/review/stale";
import { EXCEPTION, NEGATION } from "#lib/domain/text/cues";
import { wordCount } from "#lib/domain/text/word-count";
import { stems } from "#lib/domain/text/words";
import { isParagraph, sameSection } from "./source-structures";
import type { Versions } from "./versions";

export type Check = ReturnType<typeof claimChecker>;

/** Each costs up to four questions to the model, and a rewritten page has no end of new sentences. */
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

/** New sentences in a quote's own paragraph, and new paragraphs around it or its list, or at the top of its section. */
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
      // "This was removed" speaks of what comes just before it, and at the top of a section of all that follows.
      const previous = section[index - 1];
      if (!previous || !pointsBack(textOf(entry))) return true;
      const about = section.slice(0, index).findLast((earlier) => !isNew(earlier) || run.includes(earlier));
      return !about || (section.indexOf(first) < index && [last.unit.block, to].includes(about.unit.block));
    })
    .sort((one, other) => distance(one) - distance(other))
    .slice(0, MOST_JUDGED);
}

const denies = (text: string) => NEGATION.test(text) || EXCEPTION.test(text);
const sharedTerms = (one: string, other: string) => new Set(stems(one)).intersection(new Set(stems(other))).size;

/** Spares the model most of a rewritten page. */
function mayBear(entry: Entry, quote: string, { formerWording }: Versions): boolean {
  const [text, former] = [textOf(entry), formerWording(entry)];
  if (former && likeness(former.tokens, entry.tokens) >= TOUCHED_UP && denies(text) === denies(textOf(former)))
    return false;
  return wordCount(text) <= NOTICE || pointsBack(text) || sharedTerms(text, quote) >= (denies(text) ? 1 : 2);
}

/**
 * Whether some words take back a quote. The model is asked whether the quote still holds after them, which catches
 * "this was removed", and, where they share a subject, whether they deny it, which catches a second figure.
 */
async function takesBack(added: string, quote: string, check: Check): Promise<boolean> {
  const stillHolds = `${quote.replace(/[.:。]$/, "")}, and this still holds.`;
  const { verdict } = await check({ claim: stillHolds, evidence: `${quote} ${added}` });
  if (verdict === "contradicted") return true;
  // Without the model, better a needless look than a retraction missed.
  if (verdict === "unchecked") return pointsBack(added) || denies(added);
  if (sharedTerms(added, quote) < 2) return false;
  return (await check({ claim: quote, evidence: added })).verdict === "contradicted";
}

/** What was added beside some quoted words that limits or contradicts them, in reading order. */
export async function retractionsOf(run: Entry[], versions: Versions, check: Check): Promise<Entry[]> {
  if (run.some(({ unit }) => unit.kind === "code")) return [];
  const quote = run.map(textOf).join(" ");
  const next = versions.after[versions.after.indexOf(run.at(-1) as Entry) + 1];
  const bears = async (entry: Entry, follows: boolean) =>
    (follows && opensException(textOf(entry))) || (await takesBack(textOf(entry), quote, check));
  const found: Entry[] = [];
  for (const entry of newBeside(run, versions)) {
    if (!mayBear(entry, quote, versions) || !(await bears(entry, entry === next))) continue;
    // A neighbour that always read like this is no news.
    const former = versions.formerWording(entry);
    if (!former || !(await bears(former, entry === next))) found.push(entry);
  }
  return versions.after.filter((entry) => found.includes(entry));
}
