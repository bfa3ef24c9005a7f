import { isAbsolute } from "node:path";
import type { Holding } from "#db/library/document-versions";
import { passagesOfDocument } from "#db/library/passages";
import { originsWithContent } from "#db/library/same-content";
import type { Section } from "#lib/domain/article/body";
import { tokensOf, wordingKey } from "#lib/domain/review/stale";
import { searchLibrary } from "#lib/search/search";
import { type Page, sectionsOf } from "./page";

export type Whereabouts = {
  name: string;
  /** Where it lies, by each name that the library may know its folder by: on this machine, and in a repository. */
  places?: string[];
  /** Set if it is a document of some collection. */
  documentId?: string | null;
};

/** `because` says how it was recognised, unless it is the very file. */
export type OwnDocument = { origin: string; because?: string };

/** Shares of their wording that two texts have in common. */
const NEARLY_ALL = 0.7;
const MUCH = 0.4;
/** With fewer phrases than this in common, a page may only be quoting a short source. */
const LEAST_PHRASES = 20;
const SEARCH = { characters: 2000, passages: 5 };
/** Every folder has one, so that name alone tells nothing. */
const ANY_PAGE = /^(?:_?index|readme|page)$/;

const slashed = (path: string) => path.replaceAll("\\", "/").normalize("NFC");

/** As `places` names it, if it came from a disk or a repository. The top folder of a repository ends in a colon. */
export function placeOf({ folder, file, origin }: Holding): string | null {
  if (!folder || !(isAbsolute(folder) || folder.startsWith("git:"))) return null;
  return slashed(`${folder}${/[:/]$/.test(folder) ? "" : "/"}${file ?? origin}`);
}

/** Whatever their endings, and from whichever folder they were taken. */
function isSamePath(one: string, other: string): boolean {
  const [short = "", long = ""] = [one, other]
    .map((path) =>
      slashed(path)
        .toLowerCase()
        .replace(/\.\w+$/, ""),
    )
    .sort((a, b) => a.length - b.length);
  return short === long || (long.endsWith(`/${short}`) && !ANY_PAGE.test(short));
}

const textsOf = (sections: Section[]) =>
  sections.flatMap(({ blocks }) => blocks.flatMap(({ sentences }) => sentences.map(({ text }) => text)));

/** Each run of three words, so that an edit in every sentence still leaves most. */
function phrasesOf(sections: Section[]): Set<string> {
  return new Set(
    textsOf(sections)
      .map(tokensOf)
      .flatMap((words) => words.slice(0, Math.max(1, words.length - 2)).map((_, at) => words.slice(at, at + 3).join())),
  );
}

/** Makes a function that tells why a document is taken for a version of this page, if it is. */
function versionTeller(page: Page, name: string): (holding: Holding) => Promise<string | undefined> {
  const phrases = phrasesOf(page.sections);
  const cited = [...page.origins.values()].flatMap(({ citations }) => citations.map(({ origin }) => origin));
  return async ({ id, origin }) => {
    // That is enough of a book to see that it is not this page.
    const passages = await passagesOfDocument(id, { to: 10 + 4 * textsOf(page.sections).length });
    const theirs = phrasesOf(sectionsOf(passages));
    const shared = phrases.intersection(theirs).size;
    const alike = (2 * shared) / (phrases.size + theirs.size || 1);
    const title = wordingKey(page.title);
    const sameTitle = title === wordingKey(passages[0]?.document.title ?? "") && !ANY_PAGE.test(title);
    const samePath = isSamePath(name, origin);
    // An article is often named after its main source, and quotes much of it.
    if (cited.some((one) => isSamePath(one, origin)))
      return samePath && alike >= NEARLY_ALL ? "the same name and nearly the same text" : undefined;
    if (samePath && sameTitle) return "the same name and title";
    if ((samePath || sameTitle) && alike >= MUCH) return `the same ${samePath ? "name" : "title"} and much of its text`;
    return alike >= NEARLY_ALL && shared >= LEAST_PHRASES ? "nearly the same text" : undefined;
  };
}

/**
 * Makes a function that finds the library's own versions of a page. Where both are known to lie in some folder, that
 * decides, so an old copy of a site can be verified against the new one. Otherwise name, title and text do.
 */
export function ownDocumentFinder(
  collectionId: string,
  holdings: Holding[],
): (whereabouts: Whereabouts, page: Page | null) => Promise<OwnDocument[]> {
  const byPlace = Map.groupBy(holdings, placeOf);

  async function versionsAmong(open: Holding[], name: string, page: Page): Promise<OwnDocument[]> {
    if (!open.length) return [];
    const query = [page.title, ...textsOf(page.sections)].join("\n").slice(0, SEARCH.characters);
    const hits = await searchLibrary({ collectionIds: [collectionId], query, topK: SEARCH.passages, mode: "lexical" });
    const found = new Set(hits.map(({ passage }) => passage.document.id));
    const tell = versionTeller(page, name);
    const versions: OwnDocument[] = [];
    for (const holding of open.filter(({ id, origin }) => found.has(id) || isSamePath(name, origin))) {
      const because = await tell(holding);
      if (because) versions.push({ origin: holding.origin, because });
    }
    return versions;
  }

  return async ({ name, places = [], documentId }, page) => {
    const held = holdings.filter(({ id }) => id === documentId);
    const itself = [...held, ...places.flatMap((place) => byPlace.get(slashed(place)) ?? [])];
    const own: OwnDocument[] = itself.map(({ origin }) => ({ origin }));
    if (page) {
      const copies = await originsWithContent(collectionId, page.contentHash);
      own.push(...copies.map((origin) => ({ origin, because: "the same text" })));
      if (!itself.length)
        own.push(...(await versionsAmong(places.length ? (byPlace.get(null) ?? []) : holdings, name, page)));
    }
    return own.filter((one, at) => own.findIndex(({ origin }) => origin === one.origin) === at);
  };
}
