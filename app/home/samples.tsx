import type { ReactNode } from "react";
import { act } from "#app/act";
import { Offer } from "#components/home/offer";
import { SampleButton } from "#components/home/sample-button";
import { ButtonLink } from "#components/ui/button";
import { SAMPLE_QUESTION, SAMPLE_TOPICS } from "#lib/library/sample";

export function SampleTopic({ topic }: { topic: string }): ReactNode {
  return (
    <SampleButton start={act("runs.trySample", { topic }, "requestKey")} path="/runs">
      {topic}
    </SampleButton>
  );
}

/** Write, verify and ask, each in one click. */
export function Samples(): ReactNode {
  return (
    <div>
      <div className="grid gap-3.5 md:grid-cols-3">
        <Offer title="Write" what="Give it a topic. Several personas research it, and you get a cited article.">
          <SampleTopic topic={SAMPLE_TOPICS[0] ?? ""} />
        </Offer>
        <Offer title="Verify" what="Give it a page, whoever wrote it. You get the few sentences that need a person.">
          <SampleButton start={act("verification.trySample", {}, "requestKey")}>
            Find the mistakes in a help page
          </SampleButton>
        </Offer>
        <Offer title="Ask" what="Give it a question. You get a cited answer, or “the sources do not say”.">
          <SampleButton start={act("answers.trySample", {})}>{SAMPLE_QUESTION}</SampleButton>
        </Offer>
      </div>
      <div className="mt-4 flex flex-wrap items-center justify-between gap-x-6 gap-y-3">
        <p className="min-w-0 flex-1 basis-80 text-muted">
          The samples use the handbook of Larkspur, a made-up hosting company. They need no key and cost nothing.
        </p>
        <ButtonLink href="/library">Add documents</ButtonLink>
      </div>
    </div>
  );
}
