import { type Entry, type Quote, stateOf, wordsAtIssue } from "#lib/domain/disagreements/entry";

function quoteJson(quote: Quote): object {
  const { document, headings, page } = quote.passage;
  const { origin, title } = document;
  return { origin, title, headings, page, quote: quote.fact.quote, atIssue: wordsAtIssue(quote) };
}

/** As the command and the route give it. */
export function entryJson(entry: Entry): object {
  const { id, kind, strength, sides, settlement } = entry;
  const [first, second] = sides.map((side) => side.map(quoteJson));
  const settled = settlement && { ...settlement, at: new Date(settlement.at).toISOString() };
  return { id, state: stateOf(entry), kind, strength, first, second, settlement: settled };
}
