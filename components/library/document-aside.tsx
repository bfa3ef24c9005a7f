import Link from "next/link";
import type { ReactNode } from "react";
import type { CitingArticle, DocumentVersion, Heading } from "#lib/domain/library/library";
import { plural } from "#lib/domain/text/plural";
import { Card } from "../ui/card";
import { Chip } from "../ui/chip";
import { Time } from "../ui/time";

const MOST_HEADINGS = 200;

/** `current` is the number of the current version, if there is one. */
export function CitedBy({ articles, current }: { articles: CitingArticle[]; current?: number }): ReactNode {
  return (
    <Card title="Cited by">
      {articles.length === 0 && <p className="text-muted">No article cites it.</p>}
      <ul className="grid gap-2.5">
        {articles.map(({ id, title, citations, version, archived }) => (
          <li key={id}>
            <Link href={`/articles/${id}`} prefetch={false} dir="auto" className="link">
              {title}
            </Link>
            <p className="text-muted text-xs">
              {plural(citations, "citation")}
              {version !== current && `, from version ${version}`}
              {archived && ", archived"}
            </p>
          </li>
        ))}
      </ul>
    </Card>
  );
}

export function Versions({ versions, shown }: { versions: DocumentVersion[]; shown: string }): ReactNode {
  return (
    <Card title="Versions">
      <ul className="grid gap-2.5">
        {versions.map(({ id, version, current, addedAt }, index) => (
          <li key={id}>
            <Link
              href={`/library/documents/${id}`}
              prefetch={false}
              aria-current={id === shown ? "page" : undefined}
              className={id === shown ? "font-semibold" : "link"}
            >
              Version {version}
            </Link>{" "}
            {current && <Chip tone="good">current</Chip>}
            <p className="text-muted text-xs">
              <Time at={addedAt} />
              {index < versions.length - 1 && (
                <>
                  {" · "}
                  <Link href={`/library/documents/${id}/changes`} prefetch={false} className="link">
                    what changed<span className="sr-only"> in version {version}</span>
                  </Link>
                </>
              )}
            </p>
          </li>
        ))}
      </ul>
    </Card>
  );
}

export function Contents({ headings }: { headings: (Heading & { href: string })[] }): ReactNode {
  const levels = [...new Set(headings.map(({ level }) => level))].sort();
  const shown = headings.filter(({ level }) => levels.indexOf(level) < 2).slice(0, MOST_HEADINGS);
  if (shown.length < 2) return null;
  return (
    <Card title="Contents">
      <ul>
        {shown.map(({ href, text, level }) => (
          <li key={href} className={level === levels[0] ? "" : "ps-4"}>
            <a href={href} dir="auto" className="block py-1 text-muted hover:text-ink">
              {text}
            </a>
          </li>
        ))}
      </ul>
    </Card>
  );
}
