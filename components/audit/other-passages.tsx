import Link from "next/link";
import type { ReactNode } from "react";
import { quoteHref } from "#components/article/addresses";
import { Eyebrow } from "#components/ui/card";
import { Chip, type Tone } from "#components/ui/chip";
import type { OtherPassage } from "#lib/domain/checking/verdict";

const KINDS: Record<OtherPassage["kind"], { name: string; tone: Tone }> = {
  conflict: { name: "Conflict", tone: "bad" },
  exception: { name: "Exception", tone: "warn" },
  related: { name: "Related", tone: "neutral" },
};

export function OtherPassages({ others }: { others: OtherPassage[] }): ReactNode {
  if (others.length === 0) return null;
  return (
    <div className="border-t pt-4">
      <Eyebrow as="h3">Other passages say</Eyebrow>
      <ul className="mt-2 space-y-3">
        {others.map((other) => (
          <li key={`${other.passageId}/${other.start}`}>
            <p className="text-xs">
              <Chip tone={KINDS[other.kind].tone}>{KINDS[other.kind].name}</Chip>{" "}
              <Link href={quoteHref(other.documentId, other)} prefetch={false} className="link">
                {other.title}
              </Link>
            </p>
            <blockquote dir="auto" className="mt-1 font-serif text-[0.9375rem]">
              {other.quote}
            </blockquote>
          </li>
        ))}
      </ul>
    </div>
  );
}
