import { createHash } from "node:crypto";
import { setImmediate } from "node:timers/promises";
import { storeDocuments } from "#db/library/document-versions";
import { passagesOfDocument } from "#db/library/passages";
import { IMPORT_LIMITS } from "#lib/domain/article/storm-files";
import type { Passage, PassageContent } from "#lib/domain/library/document";
import { Problem } from "#lib/domain/problem";
import type { PassageRange } from "#lib/domain/review/stale";
import { detectLanguage } from "#lib/domain/text/language";
import { safeHref } from "#lib/domain/text/safe-href";
import { stems } from "#lib/domain/text/words";
import { textBlock } from "#lib/library/block";
import { cutPassages } from "#lib/library/passages/cut-passages";
import type { StormSource } from "./storm-folder";

const LONGEST_TITLE = 300;
/** A sentence may draw on several snippets of the source that it cites. */
const MOST_RANGES = 2;

function cut(snippets: string[]): PassageContent[][] {
  let blocksBefore = 0;
  return snippets.map((snippet) => {
    const lines = snippet.split("\n").map((line) => line.replace(/\s+/g, " ").trim());
    const blocks = lines.filter(Boolean).map((line) => textBlock("prose", line));
    const shift = blocksBefore;
    blocksBefore += blocks.length;
    return cutPassages(blocks, { corpusRow: true }).passages.map((passage) => ({
      ...passage,
      units: passage.units.map((unit) => ({ ...unit, block: unit.block + shift })),
    }));
  });
}

/** Stores a document for each address and a passage for each snippet. The result finds any of these sources' passages. */
export async function storeSnippets(sources: StormSource[]): Promise<(source: StormSource) => Passage[]> {
  const pages = [...Map.groupBy(sources, ({ url }) => url)].map(([url, same]) => ({
    url,
    title: (same.find(({ title }) => title.trim())?.title.trim() ?? url).slice(0, LONGEST_TITLE),
    snippets: [...new Set(same.flatMap(({ snippets }) => snippets))].filter((snippet) => snippet.trim()),
  }));
  if (pages.reduce((sum, { snippets }) => sum + snippets.length, 0) > IMPORT_LIMITS.snippets) {
    throw new Problem("too-large", `The folder holds over ${IMPORT_LIMITS.snippets.toLocaleString("en")} snippets.`);
  }

  const stored = new Map<string, Map<string, Passage[]>>();
  for (const { url, title, snippets } of pages.filter((page) => page.snippets.length > 0)) {
    const parts = cut(snippets);
    const content = {
      origin: url,
      title,
      // A corpus of one's own may have any id in place of an address.
      url: /^https?:\/\//i.test(url) ? (safeHref(url) ?? "") : "",
      language: detectLanguage(snippets.join("\n")),
      contentHash: createHash("sha256")
        .update(JSON.stringify([title, snippets]))
        .digest("hex"),
      outline: [],
      passages: parts.flat(),
    };
    const [result] = await storeDocuments([content], {
      collectionId: null,
      source: "imported",
      folder: null,
      file: null,
      replace: true,
    });
    const passages = await passagesOfDocument(result?.documentId ?? "");
    stored.set(url, new Map(snippets.map((snippet, index) => [snippet, passages.splice(0, parts[index]?.length)])));
    // An upload is read by the server, whose other requests must not wait for it.
    await setImmediate();
  }
  return ({ url, snippets }) => [...new Set(snippets)].flatMap((snippet) => stored.get(url)?.get(snippet) ?? []);
}

/**
 * knowledge-storm cites a page and not its words, so this picks the words of the cited page that come closest to a
 * sentence. It always picks some: whether they support the sentence is for the checker to say.
 */
export function closestRanges(sentence: string, passages: Passage[]): PassageRange[] {
  let wanted = new Set(stems(sentence));
  const candidates = passages.map(({ id, text, units }) => ({
    passageId: id,
    units: units.map(({ start, end }) => ({
      start,
      end,
      terms: wanted.intersection(new Set(stems(text.slice(start, end)))),
    })),
  }));
  const places: PassageRange[] = [];
  while (places.length < MOST_RANGES) {
    const gain = ({ units }: (typeof candidates)[number]) =>
      wanted.intersection(new Set(units.flatMap(({ terms }) => [...terms]))).size;
    const best = candidates.sort((one, other) => gain(other) - gain(one)).shift();
    if (!best || (places.length > 0 && gain(best) < 2)) break;
    const used: typeof best.units = [];
    for (const unit of best.units.toSorted((one, other) => other.terms.size - one.terms.size)) {
      if (used.length === 0 || !unit.terms.isDisjointFrom(wanted)) used.push(unit);
      wanted = wanted.difference(unit.terms);
    }
    const [start, end] = [Math.min(...used.map((unit) => unit.start)), Math.max(...used.map((unit) => unit.end))];
    places.push({ passageId: best.passageId, start, end });
  }
  return places;
}
