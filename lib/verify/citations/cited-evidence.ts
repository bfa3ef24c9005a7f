import { type Holding, holdingsOf } from "#db/library/document-versions";
import { versionsOf } from "#db/library/documents";
import { coverage, termsOf } from "#lib/domain/checking/clauses";
import type { Statement } from "#lib/domain/checking/statement";
import { inQuotes } from "#lib/domain/checking/verdict";
import { ALIKE, type Entry, scopeKey, tokensOf, wordingKey, wordingLikeness } from "#lib/domain/review/stale";
import { type Evidence, scopeOf } from "#lib/domain/run/research";
import { loadVersions, type Versions } from "#lib/staleness/versions";
import { matchesAmong } from "../found-evidence";
import { candidatesOf, inReadingOrder } from "../joined-evidence";
import type { Citation } from "./footnotes";
import { asPublished, evidenceInRun, followPublished, type LookedUp } from "./published-quote";

/** Every shortest run of units that holds the words: a part of a sentence, several, a row's values, or a heading. */
function runsHolding(quote: string, entries: Entry[]): Entry[][] {
  const wanted = ` ${wordingKey(quote.endsWith("…") ? quote.replace(/\S*…$/, "") : quote)} `;
  const holds = (text: string) => ` ${text} `.includes(wanted);
  const keyOf = (run: Entry[]) => run.map(({ key }) => key).join(" ");
  const runs = entries.flatMap((entry, first) => {
    const { passage, unit } = entry;
    const values = unit.cells?.map(({ start, end }) => passage.text.slice(start, end)).join(" ");
    if (values && holds(wordingKey(values))) return [[entry]];
    const run = [entry];
    while (!holds(keyOf(run)) && keyOf(run.slice(1)).length < wanted.length && entries[first + run.length])
      run.push(entries[first + run.length] as Entry);
    return holds(keyOf(run)) && !holds(keyOf(run.slice(1))) ? [run] : [];
  });
  if (runs.length) return runs;
  const under = entries.filter(({ passage }) => passage.headings.some((heading) => holds(wordingKey(heading))));
  return under.length ? [under.filter(({ passage }) => passage === under[0]?.passage)] : [];
}

/** For a citation without a quote: what comes closest in the section that it names, or in all if that is gone. */
async function closestUnder(headings: string[], entries: Entry[], statement: Statement): Promise<Evidence[]> {
  const passages = [...new Set(entries.map(({ passage }) => passage))];
  const named = passages.filter(
    (one) => scopeKey(one.headings.filter((heading) => heading !== one.document.title)) === scopeKey(headings),
  );
  const searched = named.length ? named : passages;
  const hits = searched.map((passage) => ({ passage, share: 1 }));
  const [closest] = candidatesOf(statement, await matchesAmong(statement, hits));
  if (closest) return inReadingOrder(closest.map(({ evidence }) => evidence));
  // A section of code alone has no sentence to offer.
  return evidenceInRun(entries.filter(({ passage }) => passage === searched[0]));
}

/** Another machine may have added the sources from a folder further up or down. */
function holdingAt(origin: string, holdings: Holding[]): Holding | undefined {
  const same = holdings.find((holding) => holding.origin === origin);
  if (same) return same;
  const below = holdings.filter((one) => one.origin.endsWith(`/${origin}`) || origin.endsWith(`/${one.origin}`));
  // Every folder has an index, so that name alone tells nothing.
  const named = below.filter((one) => !/^(?:_?index|README)\.\w+$/i.test(one.origin));
  return named.length === 1 ? named[0] : undefined;
}

type CitationFinder = {
  /** The id of the version that a citation is looked up in. Nothing else in the library bears on the result. */
  documentOf(citation: Citation): Promise<string | undefined>;
  /** Finds a citation's quote in its document as that is now. */
  lookUp(citation: Citation, statement: Statement): Promise<LookedUp>;
};

export async function citationFinder(collectionIds: string[]): Promise<CitationFinder> {
  const holdings = (await Promise.all(collectionIds.map(holdingsOf))).flat();
  const read = new Map<string, Promise<Versions>>();

  async function documentOf({ origin, published }: Citation): Promise<string | undefined> {
    const held = holdingAt(origin, holdings);
    return held || published?.external ? held?.id : (await versionsOf(null, origin))[0]?.id;
  }

  async function lookUp(citation: Citation, statement: Statement): Promise<LookedUp> {
    const { origin, quote, headings, published } = citation;
    const id = await documentOf(citation);
    if (!id && published?.external) return { evidence: [asPublished(published)], change: null };
    if (!id) return { evidence: [], change: `Its source ${inQuotes(origin)} is not in the collection.` };
    const loading = read.get(id) ?? loadVersions(id, id);
    read.set(id, loading);
    const versions = await loading;
    if (published) return followPublished(published, versions);
    const entries = versions.after;
    if (quote === null) return { evidence: await closestUnder(headings, entries, statement), change: null };

    // The same words may stand in several places. The footnote's headings tell which, or else the page's own.
    const seen = termsOf(`${statement.setting}\n${statement.text}`);
    const fit = ([first]: Evidence[]) => {
      const scope = first ? scopeOf(first) : [];
      const isWhole = wordingKey(first?.fact.quote ?? "") === wordingKey(quote);
      const named = headings.filter((heading) => scope.includes(heading)).length;
      return 4 * named + 2 * Number(isWhole) + coverage(termsOf(scope.join("\n")), seen);
    };
    const [found] = runsHolding(quote, entries)
      .map(evidenceInRun)
      .sort((one, other) => fit(other) - fit(one));
    if (found) return { evidence: found, change: null };

    const tokens = new Set(tokensOf(quote));
    const [closest] = entries
      .filter((entry) => wordingLikeness(tokens, entry.tokens) >= ALIKE)
      .sort((one, other) => wordingLikeness(tokens, other.tokens) - wordingLikeness(tokens, one.tokens));
    const evidence = evidenceInRun(closest ? [closest] : []);
    const now = evidence[0] ? ` It now says ${inQuotes(evidence[0].fact.quote)}.` : "";
    return { evidence, change: `${inQuotes(origin)} no longer says ${inQuotes(quote)}.${now}` };
  }

  return { documentOf, lookUp };
}
