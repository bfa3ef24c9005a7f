"use client";

import { usePathname, useRouter } from "next/navigation";
import { type ReactNode, useTransition } from "react";
import { ActionForm, SubmitButton } from "#components/ui/action-form";
import { Checkbox, Select } from "#components/ui/field";
import type { Outcome } from "#lib/domain/problem";

export type ShareChoice = { revision: string; quotes: boolean; research: boolean };

type Props = {
  choice: ShareChoice;
  revisions: number[];
  signed: number | undefined;
  share(form: FormData): Promise<Outcome<string>>;
  /** What `choice` discloses. */
  children: ReactNode;
};

/** The choice goes into the address, from which the server renders what it discloses. */
export function ShareForm({ choice, revisions, signed, share, children }: Props): ReactNode {
  const router = useRouter();
  const path = usePathname();
  const [previewing, startTransition] = useTransition();
  function preview(form: HTMLFormElement): void {
    const query = new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]));
    startTransition(() => router.replace(`${path}?${query}`, { scroll: false }));
  }
  return (
    <ActionForm
      action={share}
      onChange={({ currentTarget }) => preview(currentTarget)}
      success="The link is ready, below."
      autoComplete="off"
      className="grid grid-cols-1 gap-3"
    >
      <Select label="It shows" name="revision" defaultValue={choice.revision}>
        <option value="signed">The latest signed revision ({signed ? `now ${signed}` : "none yet"})</option>
        {revisions.map((number) => (
          <option key={number} value={number}>
            Revision {number}, whatever changes later
          </option>
        ))}
      </Select>
      <Checkbox
        name="quotes"
        defaultChecked={choice.quotes}
        label="Show quotes from private documents"
        hint="With their titles, file names, headings and links. An address that holds a password or a token is never shown."
      />
      <Checkbox
        name="research"
        defaultChecked={choice.research}
        label="Show the research trail"
        hint="Each persona's questions, and the citations that they led to. While private sources are left out, both are only numbered."
      />
      <div aria-busy={previewing} className={previewing ? "opacity-50" : ""}>
        {children}
      </div>
      <SubmitButton disabled={previewing} className="w-fit">
        Make a public link
      </SubmitButton>
    </ActionForm>
  );
}
