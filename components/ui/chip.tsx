import type { ComponentProps, ReactNode } from "react";

export const TONES = {
  neutral: "bg-wash text-muted",
  info: "bg-accent-soft text-accent",
  good: "bg-good-soft text-good",
  warn: "bg-warn-soft text-warn",
  bad: "bg-bad-soft text-bad",
  persona: "bg-persona-soft text-persona",
};
export type Tone = keyof typeof TONES;

export function Chip({
  tone = "neutral",
  className = "",
  ...props
}: { tone?: Tone } & ComponentProps<"span">): ReactNode {
  const look = `inline-block max-w-full rounded-md px-2 py-0.5 font-sans text-xs ${TONES[tone]} ${className}`;
  return <span dir="auto" className={look} {...props} />;
}

export function Kbd({ children }: { children: ReactNode }): ReactNode {
  return <kbd className="rounded border border-current/30 px-1 font-normal font-sans text-[0.6875rem]">{children}</kbd>;
}
