import Link from "next/link";
import type { ReactNode } from "react";
import { Tally } from "#components/audit/tally";
import { Eyebrow } from "#components/ui/card";
import { CopyButton } from "#components/ui/copy-button";
import { PersonaBadge } from "#components/ui/persona";
import type { Article } from "#lib/domain/article/article";
import { citedTrails } from "#lib/domain/article/trail";
import type { AuditRow } from "#lib/domain/review/audit-rows";
import { plural } from "#lib/domain/text/plural";
import { WRITERS } from "./byline";

function Part({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div className="space-y-2 border-t pt-4">
      <Eyebrow as="h3">{title}</Eyebrow>
      {children}
    </div>
  );
}

/** What the panel shows until a citation is chosen. */
export function About({ article, rows }: { article: Article; rows: AuditRow[] }): ReactNode {
  const { id, number, brief, research, heldBack } = article;
  const trails = Object.values(citedTrails(article));
  const latest = number === article.latestRevision;
  return (
    <>
      <p className="text-muted">Choose a citation’s number to see its passage, and the question that found it.</p>
      <Part title="Checked against the sources">
        <Tally rows={rows} />
        {latest && (
          <p>
            {heldBack.length > 0 && `${plural(heldBack.length, "more sentence is", "more sentences are")} held back. `}
            <Link href={`/articles/${id}/audit`} className="link">
              Open the audit
            </Link>
          </p>
        )}
      </Part>
      <Part title="Who asked">
        <ul className="space-y-2">
          {research.personas.map((persona) => (
            <li key={persona.id} className="flex items-center gap-2.5">
              <PersonaBadge persona={persona} />
              <bdi className="min-w-0 flex-1">{persona.name}</bdi>
              <span className="shrink-0 text-muted text-xs">
                {plural(trails.filter((trail) => trail.persona.id === persona.id).length, "fact")} cited
              </span>
            </li>
          ))}
        </ul>
      </Part>
      <Part title={WRITERS[article.writer].name}>
        <p>
          The topic was “<bdi>{brief.topic}</bdi>”. {WRITERS[article.writer].how}{" "}
          <Link href={`/runs/${article.runId}`} prefetch={false} className="link">
            See the run
          </Link>
        </p>
      </Part>
      <Part title={`Revision ${number}`}>
        <p>
          Saved by <bdi>{article.author}</bdi>
          {article.note && <span className="text-muted"> · {article.note}</span>}
        </p>
        <CopyButton size="small" path={`/articles/${id}?revision=${number}`}>
          Copy a link to this revision
        </CopyButton>
      </Part>
    </>
  );
}
