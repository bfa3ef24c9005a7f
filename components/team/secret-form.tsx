"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import type { Outcome } from "#lib/domain/problem";
import { ActionForm } from "../ui/action-form";
import { ShownOnce } from "./shown-once";

type Props = { action: (form: FormData) => Promise<Outcome<string>>; madeTitle: string; children: ReactNode };

/** A form that makes a token, or the path of a link. */
export function SecretForm({ action, madeTitle, children }: Props): ReactNode {
  const router = useRouter();
  const [secret, setSecret] = useState<string | null>(null);

  function show(made: string): void {
    setSecret(made.startsWith("/") ? location.origin + made : made);
    router.refresh();
  }

  return (
    <>
      <ActionForm action={action} onDone={show} resetOnSuccess className="flex flex-wrap items-end gap-3">
        {children}
      </ActionForm>
      {secret && <ShownOnce title={madeTitle} secret={secret} />}
    </>
  );
}
