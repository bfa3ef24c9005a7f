import type { ReactNode } from "react";
import { personaColour } from "#components/ui/persona";

/** The look of a citation's number, in the colour of the persona whose question found the fact. */
export function citationClass(personaId = "p0"): string {
  return `ms-[0.2em] [unicode-bidi:isolate] whitespace-nowrap rounded bg-persona-soft px-[0.3rem] py-0.5 align-[0.2em] font-sans font-semibold text-[0.6875rem] text-persona not-italic leading-none print:bg-transparent print:px-0 print:text-ink print:before:content-['['] print:after:content-[']'] ${personaColour(personaId)}`;
}

export const referenceAnchor = (number: number): string => `reference-${number}`;

/** A number that leads to its entry in `<References>`, with or without scripts. */
export function Citation({ number, personaId }: { number: number; personaId?: string }): ReactNode {
  return (
    <a href={`#${referenceAnchor(number)}`} aria-label={`Citation ${number}`} className={citationClass(personaId)}>
      {number}
    </a>
  );
}
