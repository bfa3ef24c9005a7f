import Link from "next/link";
import type { ReactNode } from "react";
import { quoteHref } from "#components/article/addresses";
import { Appendix } from "#components/article/appendix";
import type { ContentsEntry } from "#components/article/contents";
import { ActionButton } from "#components/ui/action-button";
import { Disclosure } from "#components/ui/disclosure";
import type { HeldBack } from "#lib/domain/article/body";
import type { Trail } from "#lib/domain/article/trail";
import type { Outcome } from "#lib/domain/problem";
import { sectionName } from "#lib/domain/review/sign-off";
import { plural } from "#lib/domain/text/plural";

export const HELD_BACK: ContentsEntry = { anchor: "held-back", label: "Held back" };
export const UNUSED: ContentsEntry = { anchor: "unused", label: "Facts not used" };

type Props = { heldBack: HeldBack[]; restore: ((index: number, text: string) => Promise<Outcome<unknown>>) | null };

export function HeldBackList({ heldBack, restore }: Props): ReactNode {
  if (heldBack.length === 0) return null;
  const entries = heldBack.map((held, index) => ({ ...held, index }));
  return (
    <Appendix
      entry={HELD_BACK}
      hint="Kept out of the article. A restored sentence goes to the end of its section and is checked again."
    >
      <ul className="space-y-2">
        {entries.map((held) => (
          <li
            key={`${held.index}/${held.text}`}
            className="flex flex-wrap items-start gap-x-4 gap-y-2 rounded-lg border bg-card p-3"
          >
            <div className="min-w-0 flex-1 basis-64">
              <p dir="auto" className="font-serif text-base">
                {held.text}
              </p>
              <p className="mt-1 text-muted text-xs">
                <bdi>{sectionName(held)}</bdi> · {held.reason}
              </p>
            </div>
            {restore && (
              <ActionButton size="small" action={restore.bind(null, held.index, held.text)}>
                Restore
              </ActionButton>
            )}
          </li>
        ))}
      </ul>
    </Appendix>
  );
}

export function UnusedFacts({ trails }: { trails: Trail[] }): ReactNode {
  if (trails.length === 0) return null;
  const byDocument = Map.groupBy(trails, ({ passage }) => passage.document.id);
  return (
    <Appendix
      entry={UNUSED}
      hint="The research found these, and the article does not cite them. Is one of them missed?"
    >
      {[...byDocument].map(([documentId, own]) => (
        <Disclosure
          key={documentId}
          summary={own[0]?.passage.document.title}
          aside={`${own[0]?.passage.document.origin} · ${plural(own.length, "fact")}`}
        >
          <ul className="list-disc space-y-1.5 ps-9 marker:text-muted">
            {own.map(({ fact }) => (
              <li key={fact.id} dir="auto">
                <Link href={quoteHref(documentId, fact)} prefetch={false} className="hover:underline">
                  {fact.statement}
                </Link>
              </li>
            ))}
          </ul>
        </Disclosure>
      ))}
    </Appendix>
  );
}
