import { diffWordsWithSpace } from "diff";
import type { ReactNode } from "react";
import { inOrder } from "#components/article/rich-text";
import { Eyebrow } from "#components/ui/card";
import type { Changes } from "#lib/domain/review/second-pass";

/** An earlier wording turned into the present one. */
export function WordingChange({ title, was, now }: { title: string; was: string; now: string }): ReactNode {
  const parts = diffWordsWithSpace(was, now, { maxEditLength: 40 }) ?? [
    { value: was, removed: true, added: false },
    { value: ` ${now}`, removed: false, added: true },
  ];
  const marked = parts.map(({ value, added, removed }): ReactNode => {
    if (removed) return <del className="bg-bad-soft">{value}</del>;
    return added ? <ins className="bg-good-soft">{value}</ins> : value;
  });
  return (
    <div className="rounded-lg border px-3.5 py-2.5">
      <Eyebrow>{title}</Eyebrow>
      <p dir="auto" className="mt-1 font-serif text-[0.9375rem]">
        {inOrder(marked)}
      </p>
    </div>
  );
}

/** Deleted sentences, and changes to the title, headings and lead-ins. */
export function OtherChanges({ changes }: { changes: Changes["others"] }): ReactNode {
  if (changes.length === 0) return null;
  return (
    <div>
      <Eyebrow as="h3">Also changed in this review</Eyebrow>
      <ul className="mt-2 space-y-1.5">
        {changes.map(({ kind, text }) => (
          <li key={text} dir="auto" className="font-serif text-[0.9375rem]">
            <span className="me-2 font-sans text-muted text-xs">{kind}</span>
            {kind === "Removed" ? (
              <del className="bg-bad-soft">{text}</del>
            ) : (
              <ins className="bg-good-soft">{text}</ins>
            )}
          </li>
        ))}
      </ul>
    </div>
  );
}
