import type { ReactNode } from "react";
import type { Passage } from "#lib/domain/library/document";
import { Chip } from "../ui/chip";

/** The scanned page that a passage was recognised from, to hold a figure against. It opens at full size. */
export function PagePicture({ passage: { recognised, document, page } }: { passage: Passage }): ReactNode {
  if (!recognised) return null;
  const href = `/library/documents/${document.id}/pages/${page}`;
  return (
    <figure className="grid gap-1.5 font-sans">
      <figcaption className="text-muted text-xs leading-5">
        <Chip tone="warn">Recognised text</Chip> It was read from a picture, and a figure may be misread.{" "}
        <a href={href} target="_blank" rel="noreferrer" className="link">
          Open the page at full size
        </a>
      </figcaption>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it */}
      <div tabIndex={0} className="max-h-72 overflow-y-auto rounded-md border bg-white">
        <img src={href} alt={`Page ${page} as it was scanned`} loading="lazy" className="min-h-16 w-full" />
      </div>
    </figure>
  );
}
