import type { ReactNode } from "react";
import type { Persona } from "#lib/domain/run/research";

const COLOURS = 8;

/** A class under which `text-persona`, `bg-persona-soft` and `border-persona` take this persona's colour. */
export function personaColour(personaId: string): string {
  const number = /^p(\d+)$/.exec(personaId)?.[1];
  if (number === undefined) return "persona-person";
  return number === "0" ? "persona-0" : `persona-${((Number(number) - 1) % COLOURS) + 1}`;
}

/** Initials in the persona's colour. Always put the name beside it. */
export function PersonaBadge({ persona }: { persona: Pick<Persona, "id" | "name"> }): ReactNode {
  const [first, ...rest] = persona.name.match(/(?<![\p{L}\p{M}\p{N}'’])[\p{L}\p{N}]/gu) ?? [];
  const second = rest.find((letter) => /\p{Lu}/u.test(letter)) ?? rest[0];
  return (
    <span
      aria-hidden
      className={`inline-flex size-7 shrink-0 items-center justify-center rounded-full bg-persona font-sans font-semibold text-[0.6875rem] text-on-accent uppercase ${personaColour(persona.id)}`}
    >
      {first}
      {second}
    </span>
  );
}
