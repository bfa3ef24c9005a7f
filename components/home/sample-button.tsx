"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { ActionError } from "#components/ui/action-form";
import { Loading } from "#components/ui/loading";
import { ScriptedButton } from "#components/ui/scripted-button";
import { useAction } from "#components/ui/use-action";
import { newId } from "#lib/domain/ids";
import type { Outcome } from "#lib/domain/problem";

type Props = {
  /** A second click sends the same key, and so finds the first click's work. */
  start: (requestKey: string) => Promise<Outcome<string>>;
  /** Where the id that `start` gives is shown, unless `start` goes there itself. */
  path?: string;
  children: ReactNode;
};

export function SampleButton({ start, path, children }: Props): ReactNode {
  const router = useRouter();
  const [requestKey] = useState(newId);
  const { run, pending, error } = useAction();
  const open = (id: string) => path && router.push(`${path}/${id}`);
  return (
    <div className="flex flex-col">
      <ScriptedButton
        aria-disabled={pending || undefined}
        onClick={() => run(() => start(requestKey), open)}
        className="flex w-full flex-1 items-center justify-between gap-3 rounded-lg border bg-paper px-3.5 py-3 text-start font-serif text-base/5 hover:border-accent aria-disabled:opacity-55"
      >
        {children}
        <span aria-hidden className="text-accent">
          →
        </span>
      </ScriptedButton>
      <div role="status" className="not-empty:mt-3">
        {pending && <Loading>Reading the sample handbook…</Loading>}
      </div>
      <ActionError error={error} />
    </div>
  );
}
