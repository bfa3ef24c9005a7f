import Link from "next/link";
import type { ComponentProps, ReactNode } from "react";
import { LinkProgress } from "./layout/link-progress";
import { ScriptedButton } from "./scripted-button";

const VARIANTS = {
  primary: "border-accent bg-accent text-on-accent hover:opacity-90",
  secondary: "border-edge/50 bg-card text-ink hover:bg-wash",
  quiet: "border-transparent text-muted hover:bg-wash hover:text-ink",
  danger: "border-bad/50 bg-card text-bad hover:bg-bad-soft",
};
const SIZES = { normal: "min-h-9 px-3.5 text-sm", small: "min-h-7 px-2.5 text-xs" };

export type ButtonLook = { variant?: keyof typeof VARIANTS; size?: keyof typeof SIZES; className?: string };

/** For what must look like a button and is neither of the two below, such as a download link. */
export function buttonClass({ variant = "secondary", size = "normal", className = "" }: ButtonLook = {}): string {
  return `inline-flex items-center justify-center gap-1.5 rounded-md border font-medium font-sans disabled:cursor-not-allowed disabled:opacity-55 aria-disabled:opacity-55 ${VARIANTS[variant]} ${SIZES[size]} ${className}`;
}

export function Button({ variant, size, className, ...props }: ButtonLook & ComponentProps<"button">): ReactNode {
  const Tag = props.onClick ? ScriptedButton : "button";
  return <Tag type="button" className={buttonClass({ variant, size, className })} {...props} />;
}

export function ButtonLink(props: ButtonLook & ComponentProps<typeof Link>): ReactNode {
  const { variant, size, className, children, ...link } = props;
  return (
    <Link prefetch={false} className={buttonClass({ variant, size, className })} {...link}>
      {children}
      <LinkProgress />
    </Link>
  );
}
