"use client";

import { type ReactNode, useSyncExternalStore } from "react";

const never = () => () => {};

/** A moment in the reader's own time zone, which the server does not know: it renders UTC. */
export function Time({ at }: { at: number }): ReactNode {
  const date = new Date(at);
  const text = useSyncExternalStore(
    never,
    () => date.toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" }),
    () => `${date.toISOString().slice(0, 16).replace("T", " ")} UTC`,
  );
  return <time dateTime={date.toISOString()}>{text}</time>;
}
