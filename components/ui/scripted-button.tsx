"use client";

import type { ComponentProps, ReactNode } from "react";
import { useInBrowser } from "./use-in-browser";

/** Disabled until the page's scripts have loaded: a click before then would be lost, or would reload a filled-in form. */
export function ScriptedButton({ disabled, className, ...props }: ComponentProps<"button">): ReactNode {
  const ready = useInBrowser();
  const look = ready || disabled ? className : `${className} cursor-progress! opacity-100!`;
  return <button type="button" disabled={disabled || !ready} className={look} {...props} />;
}
