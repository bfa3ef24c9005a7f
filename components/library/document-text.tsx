import { Fragment, type ReactNode } from "react";
import type { Passage } from "#lib/domain/library/document";
import type { Heading } from "#lib/domain/library/library";
import type { Range } from "#lib/domain/text/sentences";
import { Eyebrow } from "../ui/card";
import { InView } from "./in-view";
import { PagePicture } from "./page-picture";
import { PassageText } from "./passage-text";

type Anchored = Heading & { id: string };
type Props = {
  passages: Passage[];
  headings: Anchored[];
  quote?: Range & { passageId: string };
  language: string | null;
};

const SIZES = ["text-[1.375rem]", "text-lg"];

/** Each heading's depth, counted so that no level is skipped, whatever the file did. */
function withDepths(headings: Anchored[]): (Anchored & { depth: number })[] {
  let above: number[] = [];
  return headings.map((heading) => {
    above = [...above.filter((level) => level < heading.level), heading.level];
    return { ...heading, depth: above.length - 1 };
  });
}

export function DocumentText({ passages, headings, quote, language }: Props): ReactNode {
  const before = Map.groupBy(withDepths(headings), (heading) => heading.before);
  const headingsAt = (ordinal: number) =>
    before.get(ordinal)?.map(({ id, text, depth }) => {
      const Tag = (["h2", "h3", "h4", "h5"] as const)[depth] ?? "h6";
      return (
        <Tag key={id} id={id} dir="auto" className={`mt-4 font-semibold leading-snug ${SIZES[depth] ?? ""}`}>
          {text}
        </Tag>
      );
    });
  return (
    <section aria-label="The text as it was read" className="rounded-xl border bg-card p-4 sm:px-8 sm:py-6">
      <p className="mb-4 text-muted text-xs">
        The text as it was read. Each line in the margin is one passage that search can find.
      </p>
      <div
        lang={language ?? undefined}
        className="grid max-w-[46rem] grid-cols-1 gap-3 font-serif text-[1.0625rem] leading-relaxed"
      >
        {passages.map((passage, index) => {
          const quoted = passage.id === quote?.passageId ? quote : undefined;
          const text = (
            <div className={`grid grid-cols-1 gap-2.5 border-s-2 ps-4 ${quoted ? "border-accent" : ""}`}>
              <PassageText passage={passage} quote={quoted} />
            </div>
          );
          return (
            <Fragment key={passage.id}>
              {passage.page !== null && passage.page !== passages[index - 1]?.page && (
                <>
                  <Eyebrow className="mt-3">Page {passage.page}</Eyebrow>
                  <PagePicture passage={passage} />
                </>
              )}
              {headingsAt(passage.ordinal)}
              {quoted ? <InView key={quoted.start}>{text}</InView> : text}
            </Fragment>
          );
        })}
        {headingsAt((passages.at(-1)?.ordinal ?? 0) + 1)}
      </div>
    </section>
  );
}
