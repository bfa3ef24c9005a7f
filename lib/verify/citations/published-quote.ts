import { diffArrays } from "diff";
import { z } from "zod";
import { loadSection } from "#db/library/passages";
import { inQuotes } from "#lib/domain/checking/verdict";
import { contentId } from "#lib/domain/ids";
import type { Passage, Unit } from "#lib/domain/library/document";
import { type Entry, followQuote, readUnits, stepOf, textOf, wholeQuote } from "#lib/domain/review/stale";
import { type Evidence, evidenceAt, scopeOf, scopePartsOf, unitsOf } from "#lib/domain/run/research";
import { retractionsOf } from "#lib/staleness/additions";
import { takesBackByModel } from "#lib/staleness/takes-back";
import type { Versions } from "#lib/staleness/versions";

export const quoteSchema = z.object({
  origin: z.string(),
  /** The document's title, and the headings above the quote. */
  section: z.array(z.string()),
  /** Its labels, parent items and lead-in. */
  under: z.array(z.string()).optional(),
  step: z.string().optional(),
  quote: z.string(),
  code: z.boolean().optional(),
  /** From the web, where a gate does not look. */
  external: z.boolean().optional(),
});
export type PublishedQuote = z.infer<typeof quoteSchema>;

/** `change` says what became of a quote that its document no longer has as it was. */
export type LookedUp = { evidence: Evidence[]; change: string | null };

export function evidenceInRun(run: Entry[]): Evidence[] {
  return [...Map.groupBy(run, ({ passage }) => passage)].map(([passage, entries]) =>
    evidenceAt(passage, { start: entries[0]?.unit.start ?? 0, end: entries.at(-1)?.unit.end ?? 0 }),
  );
}

/** What a machine that has never seen this version of the source needs, to tell whether the quote still stands. */
export function publishedQuote(evidence: Evidence): PublishedQuote {
  const { origin, source } = evidence.passage.document;
  const { title, headings } = scopePartsOf(evidence);
  const section = [title, ...headings];
  const under = scopeOf(evidence).filter((line) => !section.includes(line));
  return {
    origin,
    section,
    under: under.length ? under : undefined,
    step: stepOf(evidence) ?? undefined,
    quote: wholeQuote(evidence),
    code: unitsOf(evidence).some(({ kind }) => kind === "code") || undefined,
    external: source !== "library" || undefined,
  };
}

/** The quote as it was published, in a passage of its own. */
export function asPublished({ origin, section, under = [], quote, code }: PublishedQuote): Evidence {
  const [title = "", ...headings] = section;
  const place = { start: 0, end: quote.length };
  const kind = code ? "code" : "prose";
  const unit: Unit = { ...place, kind, block: 0, depth: 0, leadIn: null, labels: [], parents: under, procedure: null };
  const unknown = { id: "", collectionId: null, version: 1, language: null, url: null, addedAt: 0 };
  const document = { ...unknown, source: "web" as const, origin, title };
  return evidenceAt(
    { id: "", ordinal: 0, document, headings, page: null, text: quote, spans: [], units: [unit] },
    place,
  );
}

const hashOf = ({ key }: Entry) => contentId(key).slice(-4);

async function sentencesAround(passage: Passage): Promise<Entry[]> {
  return readUnits(await loadSection(passage)).filter(({ unit }) => unit.kind !== "row" && unit.kind !== "code");
}

export async function neighboursOf(passage: Passage): Promise<string> {
  return (await sentencesAround(passage)).map(hashOf).join(" ");
}

/** The keys of the sentences that have been put into the section of a passage. */
async function addedAround(passage: Passage, neighbours: string): Promise<Set<string>> {
  const now = await sentencesAround(passage);
  const parts = diffArrays(neighbours.split(" "), now.map(hashOf));
  // One that takes another's place is a rewording, and is about itself.
  const added = parts.flatMap(({ added, value }, at) =>
    added && value.length > (parts[at - 1]?.removed ? (parts[at - 1]?.count ?? 0) : 0) ? value : [],
  );
  const isAdded = (hash: string) => added.includes(hash) && !neighbours.includes(hash);
  return new Set(now.filter((entry) => isAdded(hashOf(entry))).map(({ key }) => key));
}

/** Follows a published quote into its document as that is now, by the rules of `stale`. */
export async function followPublished(
  published: PublishedQuote & { neighbours?: string },
  versions: Versions,
): Promise<LookedUp> {
  const { origin, quote, step, neighbours = "" } = published;
  const stood = new Set(neighbours.split(" "));
  const before = versions.after.filter((entry) => stood.has(hashOf(entry)));
  const { run, change } = followQuote(asPublished(published), before, versions.after);
  const evidence = evidenceInRun(run);
  const [first] = evidence;
  const source = inQuotes(origin);
  if (!first || change?.kind === "changed") {
    const now = change?.newQuote ? ` It now says ${inQuotes(change.newQuote)}.` : "";
    return { evidence, change: `${source} no longer says ${inQuotes(quote)}.${now}` };
  }
  if (change) {
    const [was, is] = [change.oldScope, scopeOf(first)].map((scope) => inQuotes(scope.join(" › ")));
    return { evidence, change: `In ${source}, its quote stood under ${was}, and now stands under ${is}.` };
  }
  const stepNow = stepOf(first);
  if (step && stepNow && step !== stepNow)
    return { evidence, change: `In ${source}, its quote was ${step}, and is now ${stepNow}.` };

  const added = neighbours ? await addedAround(first.passage, neighbours) : new Set();
  const beside = await retractionsOf(run, { ...versions, isNew: ({ key }) => added.has(key) }, takesBackByModel());
  return {
    evidence: [...evidence, ...beside.flatMap((entry) => evidenceInRun([entry]))],
    change: beside.length ? `Beside its quote, ${source} now says ${inQuotes(...beside.map(textOf))}.` : null,
  };
}
