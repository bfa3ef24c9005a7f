import type { Metadata } from "next";
import type { ReactNode } from "react";
import { requireAccess } from "#app/access";
import { askingFor } from "#app/runs/asking";
import { sentenceHref } from "#components/article/addresses";
import { Warnings } from "#components/article/warnings";
import { BackgroundCard } from "#components/run/background-card";
import { OutlineCard } from "#components/run/outline-card";
import { type Citations, QuestionRecord } from "#components/run/question-record";
import { SourcesCard } from "#components/run/sources-card";
import { AskQuestion } from "#components/run/steering/ask-question";
import { ButtonLink } from "#components/ui/button";
import { Card } from "#components/ui/card";
import { Page, PageHeader } from "#components/ui/layout/page";
import { PersonaBadge, personaColour } from "#components/ui/persona";
import { readEvents } from "#db/runs/events";
import { can } from "#lib/domain/accounts/access";
import { type Article, evidenceOf } from "#lib/domain/article/article";
import { citationNumbers, claimsOf } from "#lib/domain/article/body";
import { countFacts, interviewsOf, spotOf } from "#lib/domain/run/interviews";
import { viewOf } from "#lib/domain/run/run-view";
import { plural } from "#lib/domain/text/plural";
import { articleOrNotFound } from "../find-article";

export const metadata: Metadata = { title: "Research" };

function citationsOf({ id, sections, research }: Article): Citations {
  const evidence = evidenceOf(research);
  const sentences = claimsOf(sections).map(({ sentence }) => sentence);
  const citations: Citations = new Map();
  for (const [factId, number] of citationNumbers(sections)) {
    const fact = evidence.get(factId)?.fact;
    const first = sentences.find(({ factIds }) => factIds.includes(factId));
    if (fact && first) citations.set(spotOf(fact), { number, href: sentenceHref(id, first.id) });
  }
  return citations;
}

export default async function ResearchPage({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  const member = await requireAccess("read");
  const article = await articleOrNotFound((await params).id);
  const { research, runId } = article;
  const view = viewOf(await readEvents(runId));
  const passages = new Map(research.passages.map((passage) => [passage.id, passage]));
  const citations = citationsOf(article);
  const written = article.writer !== "imported";

  const summary = [
    plural(research.turns.length, "question"),
    `${plural(passages.size, "passage")} read`,
    plural(countFacts(research.turns.flatMap(({ facts }) => facts)), "fact"),
    `${citations.size} cited in revision ${article.number}`,
  ];
  const actions = written && (
    <>
      <ButtonLink href={`/runs/${runId}`}>See the run</ButtonLink>
      {can(member, "write") && <AskQuestion {...(await askingFor(article.id, research))} inTime={false} />}
    </>
  );

  return (
    <Page width="broad">
      <PageHeader title={article.title} description={summary.join(" · ")} actions={actions} />
      <div className="grid items-start gap-3.5 lg:grid-cols-[minmax(0,1fr)_21rem]">
        <div className="min-w-0 space-y-3.5">
          {research.personas.map((persona) => (
            <Card
              key={persona.id}
              aria-label={persona.name}
              className={`overflow-hidden pb-0 ${personaColour(persona.id)}`}
            >
              <div className="mb-3 flex items-center gap-2.5">
                <PersonaBadge persona={persona} />
                <div dir="auto" className="min-w-0">
                  <h2 className="font-semibold">{persona.name}</h2>
                  <p className="text-muted text-xs">{persona.focus}</p>
                </div>
              </div>
              <ol>
                {research.turns
                  .filter(({ personaId }) => personaId === persona.id)
                  .map((turn) => (
                    <QuestionRecord key={turn.id} turn={turn} passages={passages} citations={citations} />
                  ))}
              </ol>
            </Card>
          ))}
        </div>
        <div className="min-w-0 space-y-3.5">
          <Warnings warnings={article.warnings} />
          <SourcesCard interviews={interviewsOf(research)} />
          {(view.settledOutline ?? view.revisedOutline) && (
            <OutlineCard draft={view.draftOutline} revised={view.revisedOutline} settled={view.settledOutline} />
          )}
          <BackgroundCard subjects={view.subjects} exemplars={view.exemplars} />
        </div>
      </div>
    </Page>
  );
}
