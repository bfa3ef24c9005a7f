"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { ActionError } from "#components/ui/action-form";
import { ButtonLink } from "#components/ui/button";
import { Card, Eyebrow } from "#components/ui/card";
import { Loading } from "#components/ui/loading";
import { ScriptedButton } from "#components/ui/scripted-button";
import { useAction } from "#components/ui/use-action";
import { newId } from "#lib/domain/ids";
import type { Outcome } from "#lib/domain/problem";

type Props = { topics: string[]; start: (topic: string, requestKey: string) => Promise<Outcome<string>> };

export function SampleOffer({ topics, start }: Props): ReactNode {
  const router = useRouter();
  const [visit] = useState(newId);
  const { run, pending, error } = useAction();
  const tryTopic = (topic: string) =>
    run(
      () => start(topic, `${visit}-${topics.indexOf(topic)}`),
      (runId) => router.push(`/runs/${runId}`),
    );
  return (
    <div className="grid gap-3.5 lg:grid-cols-[minmax(0,1fr)_18rem]">
      <Card className="sm:p-5">
        <Eyebrow as="h2">Try it on a sample</Eyebrow>
        <p className="mt-2 text-muted">
          Pick a topic from the handbook of Larkspur, a made-up hosting company. The quoting writer needs no key and
          costs nothing.
        </p>
        <ul className="mt-4 grid gap-2 sm:grid-cols-2">
          {topics.map((topic) => (
            <li key={topic}>
              <ScriptedButton
                aria-disabled={pending || undefined}
                onClick={() => tryTopic(topic)}
                className="flex h-full w-full items-center justify-between gap-3 rounded-lg border bg-paper px-3.5 py-3 text-start font-serif text-base/5 hover:border-accent aria-disabled:opacity-55"
              >
                {topic}
                <span aria-hidden className="text-accent">
                  →
                </span>
              </ScriptedButton>
            </li>
          ))}
        </ul>
        <div role="status" className="not-empty:mt-3">
          {pending && <Loading>Adding the handbook to your library…</Loading>}
        </div>
        <ActionError error={error} />
      </Card>
      <Card className="flex flex-col sm:p-5">
        <Eyebrow as="h2">Use your own documents</Eyebrow>
        <p className="mt-2 mb-4 text-muted">
          Add a handbook, a folder of pages or a few PDFs. Stormdesk writes only what they say, and lists what they
          leave open.
        </p>
        <ButtonLink href="/library" className="mt-auto">
          Add documents
        </ButtonLink>
      </Card>
    </div>
  );
}
