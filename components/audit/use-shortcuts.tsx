import { useEffectEvent, useLayoutEffect } from "react";

/** Binds single keys, named in lower case. They rest while someone types or a dialog is open. */
export function useShortcuts(keys: Record<string, (() => void) | undefined>): void {
  const press = useEffectEvent((event: KeyboardEvent) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || document.querySelector("dialog[open]"))
      return;
    if (event.target instanceof Element && event.target.closest("input, textarea, select")) return;
    // On a keyboard without Latin letters, the key in the same place serves.
    const key = /^\p{ASCII}+$/u.test(event.key) ? event.key : event.code.replace(/^Key/, "");
    const act = keys[key.toLowerCase()];
    if (!act) return;
    event.preventDefault();
    // A key that is held down must not accept a row of sentences unread.
    if (!event.repeat) act();
  });
  // With the paint and not after it, or a key pressed as a new sentence appears would go to the one that has left.
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent) => press(event);
    document.addEventListener("keydown", listener);
    return () => document.removeEventListener("keydown", listener);
  }, []);
}
