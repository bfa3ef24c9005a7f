"use client";

import { useRouter } from "next/navigation";
import { type ComponentProps, createContext, type ReactNode, type SubmitEvent, use, useState } from "react";
import type { Outcome } from "#lib/domain/problem";
import { type ButtonLook, buttonClass } from "./button";
import { Notice } from "./notice";
import { ScriptedButton } from "./scripted-button";
import { useAction } from "./use-action";

const Pending = createContext(false);

type Props<T> = Omit<ComponentProps<"form">, "action" | "onSubmit"> & {
  action: (form: FormData) => Promise<Outcome<T>>;
  /** Said once it has worked, such as "Saved." */
  success?: string;
  resetOnSuccess?: boolean;
  /** Replaces the refresh of the page's data that otherwise follows success. */
  onDone?: (value: T) => void;
};

/** Shows the action's error and keeps what was typed, which React's own `<form action>` would clear. */
export function ActionForm<T>({
  action,
  success,
  resetOnSuccess,
  onDone,
  onChange,
  children,
  ...props
}: Props<T>): ReactNode {
  const router = useRouter();
  const { run, pending, error, clearError } = useAction();
  const [succeeded, setSucceeded] = useState(false);

  function submit(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    event.stopPropagation();
    const form = event.currentTarget;
    const data = new FormData(form, event.nativeEvent.submitter);
    setSucceeded(false);
    run(
      () => action(data),
      (value) => {
        setSucceeded(true);
        if (resetOnSuccess) form.reset();
        if (onDone) return onDone(value);
        form.closest("dialog")?.close();
        router.refresh();
      },
    );
  }

  // What was said of the fields as they were is not true of what they hold now.
  const changed: Props<T>["onChange"] = (event) => {
    setSucceeded(false);
    clearError();
    onChange?.(event);
  };

  return (
    <form method="post" onSubmit={submit} onChange={changed} {...props}>
      <Pending value={pending}>{children}</Pending>
      <ActionError error={error} />
      {succeeded && success && (
        <Notice tone="good" role="status" className="col-span-full mt-3 w-full">
          {success}
        </Notice>
      )}
    </form>
  );
}

type SubmitProps = ButtonLook & ComponentProps<"button"> & { pendingLabel?: string };

export function SubmitButton({
  pendingLabel,
  variant = "primary",
  size,
  className,
  children,
  ...props
}: SubmitProps): ReactNode {
  const pending = use(Pending);
  const look = buttonClass({ variant, size, className });
  return (
    <ScriptedButton type="submit" className={look} aria-disabled={pending || undefined} {...props}>
      {(pending && pendingLabel) || children}
    </ScriptedButton>
  );
}

const bringIntoView = (notice: HTMLElement | null) => void notice?.scrollIntoView({ block: "nearest" });

export function ActionError({ error }: { error: string | null }): ReactNode {
  return (
    error && (
      <Notice ref={bringIntoView} tone="bad" role="alert" className="col-span-full mt-3 w-full">
        {error}
      </Notice>
    )
  );
}
