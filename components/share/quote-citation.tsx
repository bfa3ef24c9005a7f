import type { ReactNode } from "react";
import { citationClass, referenceAnchor } from "#components/article/citation";
import type { PublicCitation } from "#lib/domain/sharing/public-article";

type Props = { id: string; number: number; citation: PublicCitation };

// A sheet at the foot of the window, and beside its number where there is room and the browser can anchor it.
const CARD =
  "inset-x-2 top-auto bottom-2 z-10 mx-auto max-h-[50dvh] w-auto max-w-md overflow-y-auto rounded-xl border bg-card p-3.5 text-start font-normal font-sans text-ink text-sm not-italic leading-normal shadow-lg group-hover:block print:hidden! md:supports-[position-area:bottom]:inset-auto md:supports-[position-area:bottom]:w-md md:[position-area:bottom] md:[position-try-fallbacks:flip-block]";

/** Shows its quote on hover, and as a native popover on a tap or a key, so it needs no script. */
export function QuoteCitation({ id, number, citation }: Props): ReactNode {
  const { title, place, quote, foundBy } = citation;
  return (
    <span className="group">
      <button
        type="button"
        popoverTarget={id}
        aria-label={`Citation ${number}`}
        className={citationClass(foundBy?.personaId)}
        style={{ anchorName: `--${id}` }}
      >
        {number}
      </button>
      <span id={id} popover="auto" role="note" className={CARD} style={{ positionAnchor: `--${id}` }}>
        {quote && (
          <span dir="auto" className="mb-2 block whitespace-pre-line border-s-2 ps-3 font-serif text-base">
            {quote}
          </span>
        )}
        <span dir="auto" className="block text-muted text-xs">
          <a href={`#${referenceAnchor(number)}`} className="link">
            {title}
          </a>
          {place && ` › ${place}`}
          {!quote && ". Its words are not public."}
        </span>
        {foundBy && (
          <span dir="ltr" className="mt-1 block text-muted text-xs">
            <bdi>{foundBy.persona}</bdi> asked: <bdi>{foundBy.question}</bdi>
          </span>
        )}
      </span>
    </span>
  );
}
