"use client";

import { createContext, type ReactNode, use, useState } from "react";
import { type ZodType, z } from "zod";
import { useInBrowser } from "#components/ui/use-in-browser";
import { newId } from "#lib/domain/ids";
import { forget, keep, keptUnder } from "./storage";

const Person = createContext("");

/** Says who is typing, so that a shared browser keeps people's drafts apart. */
export function KeptFor({ memberId, children }: { memberId: string; children: ReactNode }): ReactNode {
  return <Person value={memberId}>{children}</Person>;
}

export const useScope = (name: string): string => `${name}:${use(Person)}`;

/** `from` is the kept typing that this opening began with. */
type Opening<Value> = { scope: string; id: string; from?: { id: string; at: number }; typed?: { value: Value } };

function open<Value>(scope: string, schema: ZodType<Value>): Opening<Value> {
  const { own, others } = keptUnder(scope, z.object({ value: schema }));
  const found = own ?? others[0];
  return { scope, id: newId(), from: found, typed: found as { value: Value } | undefined };
}

/**
 * `useState` for what a person types: it outlives a reload, a link and a closed tab. `name` says what it is for, such
 * as `note:ARTICLE:SENTENCE`. Call the third function once it has been sent or thrown away.
 */
export function useKept<Value>(
  name: string,
  schema: ZodType<Value>,
  initial: Value,
): [Value, (value: Value) => void, () => void] {
  const scope = useScope(name);
  const [state, setState] = useState<Opening<Value> | null>(null);
  const inBrowser = useInBrowser();
  const opening = state?.scope === scope ? state : inBrowser ? open(scope, schema) : null;
  if (opening && opening !== state) setState(opening);

  function store(typed: { value: Value } | undefined): void {
    if (!opening) return;
    if (opening.from) forget(scope, opening.from.id, opening.from.at);
    if (typed) keep(scope, opening.id, typed);
    else forget(scope, opening.id);
    // An answer may arrive after the form has moved on to another name.
    setState((now) => (now?.scope === scope ? { ...now, typed } : now));
  }
  return [
    opening?.typed ? opening.typed.value : initial,
    (value) => store(JSON.stringify(value) === JSON.stringify(initial) ? undefined : { value }),
    () => store(undefined),
  ];
}
