import { basename } from "node:path";
import { holdingsOf } from "#db/library/document-versions";
import { type CheckOptions, claimChecker } from "#lib/checking/check-claims";
import { type Statement, statementsOf } from "#lib/domain/checking/statement";
import { inQuotes } from "#lib/domain/checking/verdict";
import { formatOfName } from "#lib/domain/library/formats";
import type { Collection } from "#lib/domain/library/library";
import { isProblem, Problem } from "#lib/domain/problem";
import { citationsFileOf } from "#lib/domain/verification/citations-name";
import { collectionNames } from "#lib/library/collection-names";
import { decode } from "#lib/library/readers/decode";
import { applyCitations, parseCitations } from "./citations/citations-file";
import { type OwnDocument, ownDocumentFinder, type Whereabouts } from "./own-documents";
import { type Page, readPage } from "./page";
import { type SettledSentence, settled } from "./settle";
import { verifyPage } from "./verify-page";

export type VerifyOptions = Omit<CheckOptions, "rulesOnly"> & { contradictions?: boolean };

/** What comes with a page. */
type Given = Whereabouts & {
  /** Its citations file. */
  citations?: Uint8Array | null;
  /** The keys of its dismissed flags. */
  dismissed?: string[];
  /** The `places` of a file that it includes. */
  placesOf?: (path: string) => string[];
};

type Verifying = { warnings: string[]; sentences: AsyncGenerator<SettledSentence> };

const leftOut = ({ origin, because }: OwnDocument): string[] =>
  because
    ? [`The library's ${inQuotes(origin)} is taken for this page, and left out of the evidence: it has ${because}.`]
    : [];

/** Makes the function that verifies a page, the same for the command, the API and the browser. */
export async function pageVerifier(
  collection: Collection,
  { contradictions, ...options }: VerifyOptions,
): Promise<(page: Page, given: Given) => Promise<Verifying>> {
  const holdings = await holdingsOf(collection.id);
  if (!holdings.length)
    throw new Problem(
      "not-found",
      `The collection “${collection.name}” is empty, so nothing can be verified. Add the sources first.`,
    );
  const ownDocuments = ownDocumentFinder(collection.id, holdings);
  const names = await collectionNames([collection.id]);
  const check = claimChecker(options);

  async function includedDocuments({ included = [] }: Page, { placesOf }: Given): Promise<string[]> {
    const origins = new Set<string>();
    for (const { path: name, bytes } of included) {
      const reading = formatOfName(name) && readPage({ name, bytes }, options.signal);
      const page = await reading?.catch((error) => (isProblem(error) ? null : Promise.reject(error)));
      for (const { origin } of await ownDocuments({ name, places: placesOf?.(name) }, page ?? null))
        origins.add(origin);
    }
    return [...origins];
  }

  return async (page, given) => {
    if (given.citations)
      applyCitations(page, parseCitations(decode({ bytes: given.citations }), basename(citationsFileOf(given.name))));
    const own = await ownDocuments(given, page);
    const leaveOut = own.map(({ origin }) => origin);
    const included = await includedDocuments(page, given);
    for (const origin of page.origins.values()) {
      // An article may have been published over one of its own sources.
      origin.citations = origin.citations.filter((citation) => !leaveOut.includes(citation.origin));
      if (origin.isIncluded) origin.leaveOut = included;
    }
    const statements = statementsOf(page);
    const dismissed = new Set(given.dismissed);
    async function* sentences(): AsyncGenerator<SettledSentence> {
      for await (const sentence of verifyPage(page, { collectionIds: [collection.id], leaveOut, names }, check)) {
        const statement = statements.get(sentence.sentenceId) as Statement;
        yield settled(sentence, statement, { ...page.origins.get(sentence.sentenceId), dismissed, contradictions });
      }
    }
    const ofIncludes = included.map(
      (origin) => `It includes the library's ${inQuotes(origin)}, which is no evidence for the included text.`,
    );
    return { warnings: [...page.warnings, ...own.flatMap(leftOut), ...ofIncludes], sentences: sentences() };
  };
}
