import { type Collection, NO_TEXT, NOT_A_DOCUMENT } from "#lib/domain/library/library";
import { isProblem, Problem } from "#lib/domain/problem";
import { citationsFileOf, isCitationsFile } from "#lib/domain/verification/citations-name";
import type { Include, SourceFile } from "#lib/library/block";
import { overlapped } from "#lib/processes/in-flight";
import type { Whereabouts } from "./own-documents";
import { readPage } from "./page";
import { pageVerifier, type VerifyOptions } from "./page-verifier";
import type { SettledSentence } from "./settle";

export type PageFile = Pick<Whereabouts, "name" | "places"> & {
  load(): Promise<SourceFile["bytes"]>;
  /** For a page on disk: its own path below the folder that was named, and the way to the other files there. */
  folder?: { path: string; include: Include; placesOf(path: string): string[] };
  /** Nobody named it, so it need not be a page. */
  inFolder?: boolean;
  /** The keys of its dismissed flags. */
  dismissed?: string[];
};

export type Verified = { file: string } & (
  | { sentence: SettledSentence }
  | { unreadable: string }
  | { warning: string }
);

/** Verifies pages one after another, each with its citations file if that is among `files`. */
export async function* verifyFiles(
  files: PageFile[],
  collection: Collection,
  options: VerifyOptions = {},
): AsyncGenerator<Verified> {
  const verify = await pageVerifier(collection, options);
  const byName = new Map(files.map((file) => [file.name, file]));
  const pages = files.filter(({ name }) => !isCitationsFile(name));
  if (!pages.length)
    throw new Problem("not-found", "There is no page to verify. Name a document, or a folder that holds some.");
  let done = 0;
  const note = () => options.onNote?.(`Verifying page ${done + 1} of ${pages.length}`);
  note();
  yield* overlapped(pages, async function* (file): AsyncGenerator<Verified> {
    const { name, folder } = file;
    try {
      const source = { name: folder?.path ?? name, origin: name, bytes: await file.load(), include: folder?.include };
      const page = await readPage(source, options.signal);
      const citations = await byName.get(citationsFileOf(name))?.load();
      const { warnings, sentences } = await verify(page, { ...file, citations, placesOf: folder?.placesOf });
      for (const warning of warnings) yield { file: name, warning };
      for await (const sentence of sentences) yield { file: name, sentence };
    } catch (error) {
      if (!isProblem(error, "unreadable") && !isProblem(error, "too-large")) throw error;
      // A site has stubs and settings among its pages.
      const isNoPage = error.message === NOT_A_DOCUMENT || error.message.startsWith(NO_TEXT);
      if (!isNoPage || !file.inFolder) yield { file: name, unreadable: error.message };
      // It may be empty only for want of what it includes.
      else if (error.message.startsWith(`${NO_TEXT} `)) yield { file: name, warning: error.message };
    }
    if (++done < pages.length) note();
  });
}
