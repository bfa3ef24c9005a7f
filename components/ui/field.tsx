import { type ComponentProps, type ReactNode, useId } from "react";

export const inputClass =
  "block min-h-9 w-full rounded-md border border-edge bg-card px-3 py-1.5 text-ink file:me-3 file:rounded file:bg-wash file:px-2 file:font-medium placeholder:text-muted focus-visible:-outline-offset-1 disabled:bg-wash disabled:text-muted max-sm:text-base";

type Labelled = { label: ReactNode; hint?: ReactNode; hideLabel?: boolean; className?: string };
type Control = { id: string; "aria-describedby": string | undefined; className: string };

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
  return (
    <Field {...{ label, hint, hideLabel, className }} control={(own) => <input dir="auto" {...own} {...input} />} />
  );
}

export function TextArea({
  label,
  hint,
  hideLabel,
  className,
  ...input
}: Labelled & ComponentProps<"textarea">): ReactNode {
  return (
    <Field
      {...{ label, hint, hideLabel, className }}
      control={(own) => <textarea dir="auto" rows={3} {...own} {...input} />}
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
  return <Field {...{ label, hint, hideLabel, className }} control={(own) => <select {...own} {...input} />} />;
}

/** A checkbox, or with `type="radio"` a radio button. */
export function Checkbox({
  label,
  hint,
  className = "",
  ...input
}: Omit<Labelled, "hideLabel"> & ComponentProps<"input">): ReactNode {
  const id = useId();
  return (
    <div className={`flex min-w-0 gap-2.5 ${className}`}>
      <input
        id={id}
        type="checkbox"
        aria-describedby={hint ? `${id}-hint` : undefined}
        className="mt-1 size-4 shrink-0"
        {...input}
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
