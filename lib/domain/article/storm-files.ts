import { Problem } from "#lib/domain/problem";

/** The files of a `knowledge-storm` output folder that an import reads. */
export const STORM_FILES = {
  polished: "storm_gen_article_polished.txt",
  draft: "storm_gen_article.txt",
  references: "url_to_info.json",
  conversations: "conversation_log.json",
  draftOutline: "direct_gen_outline.txt",
  outline: "storm_gen_outline.txt",
} as const;

export const IMPORT_LIMITS = { fileBytes: 10_000_000, articleCharacters: 200_000, snippets: 10_000 } as const;

export function checkImportSize(name: string, bytes: number): void {
  if (bytes > IMPORT_LIMITS.fileBytes) {
    throw new Problem(
      "too-large",
      `${name} is over ${IMPORT_LIMITS.fileBytes / 1e6} MB, the most that an import reads.`,
    );
  }
}
