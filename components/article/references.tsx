import type { ReactNode } from "react";
import { CommitLink } from "#components/library/commit-link";
import { Time } from "#components/ui/time";
import type { CitedSource } from "#lib/domain/article/cited-sources";
import { referenceAnchor } from "./citation";
import type { ContentsEntry } from "./contents";

export const REFERENCES: ContentsEntry = { anchor: "references", label: "References" };

type Props = {
  sources: CitedSource[];
  /** Where a title leads. By default to the document's own address, if it has one. */
  href?: (document: CitedSource["document"]) => string | null;
};

function Source({ cited, href }: { cited: CitedSource; href: string | null }): ReactNode {
  const { document, origin, twin, places } = cited;
  const own = document.source === "library";
  return (
    <li className="break-inside-avoid">
      <p className="font-medium">
        {href ? (
          <a href={href} rel="noreferrer" className="link">
            <bdi>{document.title}</bdi>
          </a>
        ) : (
          <bdi>{document.title}</bdi>
        )}
      </p>
      <p className="wrap-anywhere text-muted text-xs">
        {[document.url ?? origin, own && document.origin !== "" && `version ${document.version}`]
          .filter(Boolean)
          .join(" · ")}
        <CommitLink commit={cited.commit} />
        {(twin || !own) && (
          <>
            {own || document.source === "imported" ? " · added " : " · fetched "}
            <Time at={document.addedAt} />
          </>
        )}
      </p>
      {places.map(({ where, numbers }) => (
        <p key={where} className="mt-1 flex flex-wrap items-baseline gap-1 rounded has-target:bg-mark">
          {numbers.map((number) => (
            <span
              key={number}
              id={referenceAnchor(number)}
              className="min-w-5 rounded bg-wash px-1 text-center font-semibold text-muted text-xs tabular-nums print:border"
            >
              {number}
            </span>
          ))}
          <span dir="auto" className="ms-1 min-w-0">
            {where}
          </span>
        </p>
      ))}
    </li>
  );
}

export function References({ sources, href = ({ url }) => url }: Props): ReactNode {
  if (sources.length === 0) return null;
  return (
    <section aria-labelledby={REFERENCES.anchor} className="mt-10 border-t pt-6 font-sans text-sm print:text-[9pt]">
      <h2 id={REFERENCES.anchor} className="break-after-avoid font-semibold font-serif text-xl">
        {REFERENCES.label}
      </h2>
      <ul className="mt-3 space-y-4">
        {sources.map((cited) => (
          <Source key={cited.document.id} cited={cited} href={href(cited.document)} />
        ))}
      </ul>
    </section>
  );
}
