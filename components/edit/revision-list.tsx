import Link from "next/link";
import type { ReactNode } from "react";
import { Chip } from "#components/ui/chip";
import { Time } from "#components/ui/time";
import type { Revision } from "#lib/domain/article/article";

type Props = {
  revisions: Pick<Revision, "number" | "author" | "note" | "savedAt">[];
  shown: number;
  signed: number[];
  href(number: number): string;
};

export function RevisionList({ revisions, shown, signed, href }: Props): ReactNode {
  const item = ({ number, author, note, savedAt }: Props["revisions"][number]) => (
    <li key={number}>
      <Link
        href={href(number)}
        prefetch={false}
        scroll={false}
        aria-current={number === shown ? "true" : undefined}
        className="block px-4 py-2.5 -outline-offset-2 hover:bg-wash aria-[current]:bg-accent-soft"
      >
        <span className="flex items-center justify-between gap-2 font-semibold">
          Revision {number} {signed.includes(number) && <Chip tone="good">Signed</Chip>}
        </span>
        <span dir="auto" className="line-clamp-2">
          {note}
        </span>
        <span className="text-muted text-xs">
          {author} · <Time at={savedAt} />
        </span>
      </Link>
    </li>
  );
  return (
    <ol aria-label="Revisions" className="max-h-72 divide-y overflow-y-auto rounded-xl border bg-card lg:max-h-[75vh]">
      {revisions.map(item)}
    </ol>
  );
}
