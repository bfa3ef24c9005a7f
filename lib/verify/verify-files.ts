import { basename } from "node:path";
import { type Holding, holdingsOf } from "#db/library/document-versions";
import { originsWithContent } from "#db/library/same-content";
import { type CheckOptions, claimChecker } from "#lib/checking/check-claims";
import { type Statement, statementsOf } from "#lib/domain/checking/statement";
import { type Collection, NO_TEXT, NOT_A_DOCUMENT } from "#lib/domain/library/library";
import { isProblem, Problem } from "#lib/domain/problem";
import type { SourceFile } from "#lib/library/block";
import { collectionNames } from "#lib/library/collection-names";
import { decode } from "#lib/library/readers/decode";
import { overlapped } from "#lib/processes/in-flight";
import { applyCitations, citationsFileOf, isCitationsFile, parseCitations } from "./citations/citations-file";
import { type Page, readPage } from "./page";
import { type SettledSentence, settled } from "./settle";
import { verifyPage } from "./verify-page";

export type PageFile = {
  name: string;
  load(): Promise<SourceFile["bytes"]>;
  /** Where it lies, by each name that the library may know its folder by: on this machine, and in a repository. */
  places?: string[];
  /** Nobody named it, so it need not be a page. */
  inFolder?: boolean;
  /** The keys of its dismissed flags. */
  dismissed?: string[];
};

export type Verified = { file: string } & ({ sentence: SettledSentence } | { unreadable: string });

type VerifyOptions = Omit<CheckOptions, "rulesOnly"> & { contradictions?: boolean };

const slashed = (path: string) => path.replaceAll("\\", "/").normalize("NFC");

/** As `PageFile.places` names it. The top folder of a repository ends in a colon. */
const placeOf = ({ folder, file, origin }: Holding) =>
  folder && slashed(`${folder}${/[:/]$/.test(folder) ? "" : "/"}${file ?? origin}`);

async function pageOf(file: PageFile, citations: PageFile | undefined, signal?: AbortSignal): Promise<Page> {
  const page = await readPage({ name: file.name, bytes: await file.load() }, signal);
  if (citations)
    applyCitations(page, parseCitations(decode({ bytes: await citations.load() }), basename(citations.name)));
  return page;
}

/** Verifies pages one after another, each with its citations file if that is among `files`. No page is its own evidence. */
export async function* verifyFiles(
  files: PageFile[],
  collection: Collection,
  { contradictions, ...options }: VerifyOptions = {},
): AsyncGenerator<Verified> {
  const holdings = await holdingsOf(collection.id);
  if (!holdings.length)
    throw new Problem(
      "not-found",
      `The collection “${collection.name}” is empty, so nothing can be verified. Add the sources first.`,
    );
  const byName = new Map(files.map((file) => [file.name, file]));
  const pages = files.filter(({ name }) => !isCitationsFile(name));
  if (!pages.length)
    throw new Problem("not-found", "There is no page to verify. Name a document, or a folder that holds some.");
  const byPlace = Map.groupBy(holdings, placeOf);
  const names = await collectionNames([collection.id]);
  const check = claimChecker(options);
  let done = 0;
  const note = () => options.onNote?.(`Verifying page ${done + 1} of ${pages.length}`);
  note();
  yield* overlapped(pages, async function* (file): AsyncGenerator<Verified> {
    const { name, places = [] } = file;
    try {
      const page = await pageOf(file, byName.get(citationsFileOf(name)), options.signal);
      const leaveOut = [
        ...places.flatMap((place) => byPlace.get(slashed(place)) ?? []).map(({ origin }) => origin),
        ...(await originsWithContent(collection.id, page.contentHash)),
      ];
      // An article may have been published over one of its own sources.
      for (const origin of page.origins.values())
        origin.citations = origin.citations.filter((citation) => !leaveOut.includes(citation.origin));
      const statements = statementsOf(page);
      const dismissed = new Set(file.dismissed);
      for await (const sentence of verifyPage(page, { collectionIds: [collection.id], leaveOut, names }, check)) {
        const statement = statements.get(sentence.sentenceId) as Statement;
        const origin = page.origins.get(sentence.sentenceId);
        yield { file: name, sentence: settled(sentence, statement, { ...origin, dismissed, contradictions }) };
      }
    } catch (error) {
      if (!isProblem(error, "unreadable") && !isProblem(error, "too-large")) throw error;
      // A site has stubs and settings among its pages.
      const isNoPage = error.message === NOT_A_DOCUMENT || error.message.startsWith(NO_TEXT);
      if (!isNoPage || !file.inFolder) yield { file: name, unreadable: error.message };
    }
    if (++done < pages.length) note();
  });
}
