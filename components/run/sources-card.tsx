import type { ReactNode } from "react";
import { Card, Eyebrow } from "#components/ui/card";
import { Chip } from "#components/ui/chip";
import { gapsOf, sourcesOf } from "#lib/domain/run/interviews";
import type { InterviewView } from "#lib/domain/run/run-view";
import { plural } from "#lib/domain/text/plural";

export function SourcesCard({ interviews }: { interviews: InterviewView[] }): ReactNode {
  const sources = sourcesOf(interviews);
  const gaps = [...new Set(gapsOf(interviews).map(({ text }) => text))];
  return (
    <Card title={`Sources found · ${sources.length}`} aria-label="Sources and gaps">
      {!sources.length && <p className="text-muted">Nothing found.</p>}
      <ul className="space-y-2">
        {sources.map(({ documentId, title, source, facts }) => (
          <li key={documentId} className={`flex items-baseline gap-2 ${facts ? "" : "text-muted"}`}>
            <a href={`/library/documents/${documentId}`} dir="auto" className="min-w-0 hover:underline">
              {title}
            </a>
            {source !== "library" && <Chip className="shrink-0">{source}</Chip>}
            <span className="ms-auto shrink-0 text-muted text-xs">{facts ? plural(facts, "fact") : "no facts"}</span>
          </li>
        ))}
      </ul>
      {gaps.length > 0 && (
        <>
          <Eyebrow as="h2" className="mt-5 mb-2">
            Gaps · {gaps.length}
          </Eyebrow>
          <ul aria-label="Gaps" className="space-y-2">
            {gaps.map((gap) => (
              <li key={gap} dir="auto">
                {gap}
              </li>
            ))}
          </ul>
        </>
      )}
    </Card>
  );
}
