import Link from "next/link";
import type { ReactNode } from "react";
import type { Collection, DocumentVersion } from "#lib/domain/library/library";
import { plural } from "#lib/domain/text/plural";
import { ButtonLink } from "../ui/button";
import { Notice } from "../ui/notice";
import { CommitLink } from "./commit-link";

const SOURCES = {
  library: "A deleted collection",
  wikipedia: "Wikipedia",
  web: "The web",
  imported: "An imported article",
};

type Props = { document: DocumentVersion; collection: Collection | null; passages: number };

export function DocumentFacts({
  document: { source, origin, url, language, commit },
  collection,
  passages,
}: Props): ReactNode {
  return (
    <p className="wrap-anywhere">
      {collection ? (
        <Link href={`/library/${collection.id}`} className="link">
          {collection.name}
        </Link>
      ) : (
        SOURCES[source]
      )}
      {" › "}
      {url ? (
        <a href={url} rel="noreferrer" className="link" title={url}>
          {origin}
        </a>
      ) : (
        origin
      )}
      <CommitLink commit={commit} />
      {` · ${plural(passages, "passage")}`}
      {language && ` · ${new Intl.DisplayNames("en", { type: "language" }).of(language)}`}
    </p>
  );
}

/** Says so if this is not the text that search sees. */
export function VersionNotice({
  document,
  versions,
}: {
  document: DocumentVersion;
  versions: DocumentVersion[];
}): ReactNode {
  const current = versions.find((version) => version.current);
  if (document.current || (!current && document.source === "imported")) return null;
  return (
    <Notice
      tone="warn"
      className="mb-4"
      title={
        current
          ? `This is version ${document.version}, and version ${current.version} has replaced it.`
          : "This document has been removed."
      }
      actions={current && <ButtonLink href={`/library/documents/${current.id}`}>Read the current version</ButtonLink>}
    >
      Search no longer sees this text. Articles that cite it still lead here.
    </Notice>
  );
}
