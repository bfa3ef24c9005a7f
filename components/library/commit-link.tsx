import type { ReactNode } from "react";
import type { Commit } from "#lib/domain/library/document";
import { shortCommit } from "#lib/domain/library/repository";
import { safeHref } from "#lib/domain/text/safe-href";

/** One more of a document's facts, after a dot: its commit, which leads to the file there. */
export function CommitLink({ commit }: { commit?: Commit | null }): ReactNode {
  if (!commit) return null;
  const [href, name] = [safeHref(commit.url), `commit ${shortCommit(commit.id)}`];
  return (
    <>
      {" · "}
      {href ? (
        <a href={href} rel="noreferrer" className="link" title={commit.id}>
          {name}
        </a>
      ) : (
        <span title={commit.id}>{name}</span>
      )}
    </>
  );
}
