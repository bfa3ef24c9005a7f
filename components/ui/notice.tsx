import type { ReactNode, Ref } from "react";
import { TONES, type Tone } from "./chip";

type Props = {
  tone?: Tone;
  title?: ReactNode;
  actions?: ReactNode;
  /** Set it when the notice appears in answer to something, so that a screen reader says it. */
  role?: "alert" | "status";
  ref?: Ref<HTMLDivElement>;
  className?: string;
  children?: ReactNode;
};

export function Notice({ tone = "info", title, actions, role, ref, className = "", children }: Props): ReactNode {
  return (
    <div
      ref={ref}
      role={role}
      className={`flex flex-wrap items-center gap-x-4 gap-y-2 rounded-lg px-3.5 py-2.5 font-sans text-sm ${TONES[tone]} ${className}`}
    >
      <div className="min-w-0 flex-1 basis-56">
        {title && <p className="font-semibold">{title}</p>}
        {children}
      </div>
      {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
    </div>
  );
}
