import type { ReactNode } from "react";
import { quoteHref } from "#components/article/addresses";
import { personaColour } from "#components/ui/persona";
import type { FoundFact } from "#lib/domain/run/interviews";

/** Names a fact's document in the colour of the persona who asked, and opens the quote. */
export function SourceChip({ fact, hit, persona }: FoundFact): ReactNode {
  return (
    <a
      href={quoteHref(hit.documentId, fact)}
      title={fact.quote}
      dir="auto"
      className={`ms-1 inline-block max-w-44 truncate rounded bg-persona-soft px-1.5 align-[-0.25em] font-sans font-semibold text-[0.6875rem] text-persona leading-[1.125rem] hover:underline ${personaColour(persona.id)}`}
    >
      {hit.title}
    </a>
  );
}
