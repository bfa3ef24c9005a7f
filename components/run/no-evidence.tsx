import type { ReactNode } from "react";
import { ButtonLink } from "#components/ui/button";
import { Card, Eyebrow } from "#components/ui/card";
import { PersonaBadge, personaColour } from "#components/ui/persona";
import type { RunView } from "#lib/domain/run/run-view";
import { Queries } from "./queries";

export function NoEvidence({ view, runId, canWrite }: { view: RunView; runId: string; canWrite: boolean }): ReactNode {
  return (
    <Card className="sm:p-6">
      <h2 className="font-semibold font-serif text-xl">
        The sources do not cover {view.settledOutline ? "your outline" : "this topic"}
      </h2>
      <p className="mt-1 text-muted">
        {view.settledOutline
          ? view.message
          : "No source, no claim: nothing was written. Add documents on the subject, choose other sources, or word the topic as your documents do."}
      </p>
      {canWrite && (
        <div className="mt-4 flex flex-wrap gap-2">
          <ButtonLink href={`/new?from=${runId}`} variant="primary">
            Change the brief
          </ButtonLink>
          <ButtonLink href="/library">Add documents</ButtonLink>
        </div>
      )}
      <Eyebrow as="h3" className="mt-7 mb-1">
        Questions asked
      </Eyebrow>
      <ul aria-label="Questions asked" className="divide-y">
        {view.interviews.flatMap(({ persona, turns }) =>
          turns.map((turn) => (
            <li key={turn.id} className={`flex gap-3 py-3 ${personaColour(persona.id)}`}>
              <PersonaBadge persona={persona} />
              <div className="min-w-0 space-y-1.5">
                <p dir="auto" className="font-medium">
                  {turn.text}
                </p>
                <Queries queries={turn.queries} keywords={turn.keywords} />
                <p className="text-muted text-xs">Asked by {persona.name}</p>
              </div>
            </li>
          )),
        )}
      </ul>
    </Card>
  );
}
