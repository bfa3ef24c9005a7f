"use client";

import { usePathname, useRouter } from "next/navigation";
import { type ReactNode, useEffect } from "react";
import { z } from "zod";
import { useKept } from "#components/kept/use-kept";
import type { Task } from "#components/run/stopped-task";
import { ActionForm, SubmitButton } from "#components/ui/action-form";
import { Select, TextArea } from "#components/ui/field";
import type { Section } from "#lib/domain/article/body";
import type { Outcome } from "#lib/domain/problem";
import { BRIEF_LIMITS } from "#lib/domain/run/brief";

/** `current` is the section when the rewrite began, and `ownIds` its sentences that a person wrote. */
export type Proposal = Task & { index: number; instruction: string; current: Section[]; ownIds: string[] };

export type Rewriting = {
  sections: { index: number; heading: string }[];
  quoting: boolean;
  proposal: Proposal | null;
  /** Gives the run's id. */
  start(index: number, instruction: string): Promise<Outcome<string>>;
  keep(runId: string, withoutOwn: boolean): Promise<Outcome<number>>;
  discard(runId: string): Promise<Outcome>;
};

export type Waiting = { open(runId: string): void; close(): void };

/** A rewrite waits until it is kept or discarded. The page shows the one in its address, so this puts it back there. */
export function useWaitingRewrite(articleId: string, shownId: string | undefined): Waiting {
  const router = useRouter();
  const path = usePathname();
  const [runId, open, forget] = useKept(`rewrite:${articleId}`, z.string(), "");
  useEffect(() => {
    if (runId && runId !== shownId) router.replace(`${path}?rewrite=${runId}`);
  }, [runId, shownId, path, router]);
  function close(): void {
    forget();
    router.replace(path, { scroll: false });
    router.refresh();
  }
  return { open, close };
}

type Props = Rewriting & { articleId: string; dirty: boolean; waiting: Waiting };

export function RewriteForm({ articleId, sections, quoting, proposal, start, dirty, waiting }: Props): ReactNode {
  const [instruction, setInstruction, forget] = useKept(`instruction:${articleId}`, z.string(), "");
  if (sections.length === 0) return <p className="text-muted">The article has no section with a heading yet.</p>;
  const blocked = proposal ? "Keep or discard the rewrite above the text first." : dirty && "Save your changes first.";
  function started(runId: string): void {
    waiting.open(runId);
    forget();
  }
  return (
    <ActionForm action={(form) => start(Number(form.get("index")), instruction)} onDone={started} className="space-y-3">
      <Select name="index" label="Section">
        {sections.map(({ index, heading }) => (
          <option key={index} value={index}>
            {heading}
          </option>
        ))}
      </Select>
      <TextArea
        label="Instruction"
        maxLength={BRIEF_LIMITS.note}
        value={instruction}
        onChange={({ target }) => setInstruction(target.value)}
        hint={
          quoting
            ? "The quoting writer cannot reword. Name a subject, and it chooses the section’s facts again with that in mind."
            : "Such as “shorter, and as numbered steps”. It is written under the same evidence rules."
        }
      />
      <SubmitButton disabled={Boolean(blocked)}>Rewrite the section</SubmitButton>
      {blocked && <p className="text-muted text-xs">{blocked}</p>}
    </ActionForm>
  );
}
