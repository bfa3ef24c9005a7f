"use client";

import { type ComponentProps, type ReactNode, useId } from "react";
import { useInBrowser } from "./use-in-browser";

const inputClass =
  "block min-h-9 w-full rounded-md border border-edge bg-card px-3 py-1.5 text-ink file:me-3 file:rounded file:bg-wash file:px-2 file:font-medium placeholder:text-muted focus-visible:-outline-offset-1 disabled:bg-wash disabled:text-muted max-sm:text-base";

type Labelled = { label: ReactNode; hint?: ReactNode; hideLabel?: boolean; className?: string };
type Control = { id: string; "aria-describedby": string | undefined; className: string };

/** A field with a handler is locked until the page's scripts have loaded: what was entered before then would be lost. */
function useLock(by: "readOnly" | "disabled", { onChange }: { onChange?: unknown }): { [lock in typeof by]?: true } {
  return useInBrowser() || !onChange ? {} : { [by]: true };
}

function Field(props: Labelled & { control: (props: Control) => ReactNode }): ReactNode {
  const { label, hint, hideLabel, className = "", control } = props;
  const id = useId();
  return (
    <div className={`min-w-0 ${className}`}>
      <label htmlFor={id} className={hideLabel ? "sr-only" : "mb-1 block font-medium"}>
        {label}
      </label>
      {control({ id, "aria-describedby": hint ? `${id}-hint` : undefined, className: inputClass })}
      {hint && (
        <p id={`${id}-hint`} className="mt-1 text-muted text-xs">
          {hint}
        </p>
      )}
    </div>
  );
}

export function TextField({
  label,
  hint,
  hideLabel,
  className,
  ...input
}: Labelled & ComponentProps<"input">): ReactNode {
  const lock = useLock(input.type === "file" ? "disabled" : "readOnly", input);
  return (
    <Field
      {...{ label, hint, hideLabel, className }}
      control={(own) => <input dir="auto" {...own} {...input} {...lock} />}
    />
  );
}

export function TextArea({
  label,
  hint,
  hideLabel,
  className,
  ...input
}: Labelled & ComponentProps<"textarea">): ReactNode {
  const lock = useLock("readOnly", input);
  return (
    <Field
      {...{ label, hint, hideLabel, className }}
      control={(own) => <textarea dir="auto" rows={3} {...own} {...input} {...lock} />}
    />
  );
}

export function Select({
  label,
  hint,
  hideLabel,
  className,
  ...input
}: Labelled & ComponentProps<"select">): ReactNode {
  const lock = useLock("disabled", input);
  return (
    <Field {...{ label, hint, hideLabel, className }} control={(own) => <select {...own} {...input} {...lock} />} />
  );
}

/** A checkbox, or with `type="radio"` a radio button. */
export function Checkbox({
  label,
  hint,
  className = "",
  ...input
}: Omit<Labelled, "hideLabel"> & ComponentProps<"input">): ReactNode {
  const id = useId();
  const lock = useLock("disabled", input);
  return (
    <div className={`flex min-w-0 gap-2.5 ${className}`}>
      <input
        id={id}
        type="checkbox"
        aria-describedby={hint ? `${id}-hint` : undefined}
        className="mt-1 size-4 shrink-0"
        {...input}
        {...lock}
      />
      <div className="min-w-0">
        <label htmlFor={id} dir="auto" className={`block py-0.5 ${input.disabled ? "text-muted" : ""}`}>
          {label}
        </label>
        {hint && (
          <p id={`${id}-hint`} className="text-muted text-xs">
            {hint}
          </p>
        )}
      </div>
    </div>
  );
}
