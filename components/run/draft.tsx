import type { ReactNode } from "react";
import { ArticleBody } from "#components/article/article-body";
import { EmptyState } from "#components/ui/empty-state";
import { Loading } from "#components/ui/loading";
import { Notice } from "#components/ui/notice";
import { claimsOf, type Sentence } from "#lib/domain/article/body";
import { type Scratch, stepKeys } from "#lib/domain/run/events";
import type { FoundFact } from "#lib/domain/run/interviews";
import type { WrittenView } from "#lib/domain/run/run-view";
import { plural } from "#lib/domain/text/plural";
import { Pane, PaneGrid } from "./pane";
import { SourceChip } from "./source-chip";
import { StreamedText } from "./streamed-text";
import type { LiveState } from "./use-run";

type Props = Pick<LiveState, "view" | "scratch"> & { facts: Map<string, FoundFact> };

export function Draft({ view, scratch, facts }: Props): ReactNode {
  const outline = view.settledOutline;
  if (!outline) return <EmptyState title="No draft">Sections are written once the outline is settled.</EmptyState>;
  const live = view.status === "running";
  const bodyDone = outline.every((_, index) => view.written[index]);
  const parts = [
    {
      step: stepKeys.lead,
      heading: "Lead",
      written: view.lead,
      waiting: bodyDone ? "Summing up the sections…" : "Written last, from the finished sections…",
    },
    ...outline.map(({ heading, factIds }, index) => ({
      step: stepKeys.section(index),
      heading,
      written: view.written[index],
      waiting: `Reading ${plural(factIds.length, "fact")}…`,
    })),
  ];
  return (
    <PaneGrid>
      {parts.map(({ step, heading, written, waiting }) => (
        <Pane key={step} aria-label={`Draft: ${heading}`} header={<Header heading={heading} written={written} />}>
          {written && <Written written={written} facts={facts} />}
          {!written && live && <Writing making={scratch[step]} waiting={waiting} />}
          {!written && !live && <p className="pt-3 text-muted">Not written.</p>}
        </Pane>
      ))}
    </PaneGrid>
  );
}

function Header({ heading, written }: { heading: string; written?: WrittenView | null }): ReactNode {
  return (
    <>
      <h2 dir="auto" className="min-w-0 flex-1 truncate font-semibold font-serif text-lg">
        {heading}
      </h2>
      <p className="shrink-0 text-muted text-xs">{written && plural(claimsOf(written.sections).length, "sentence")}</p>
    </>
  );
}

/** Keeps the newest line in view, without the marks that the finished section shows as citations and headings. */
function Writing({ making, waiting }: { making?: Scratch["steps"][string]; waiting: string }): ReactNode {
  const text = making?.text.replace(/ ?\[@[^\]]*\]|^#+ |\*\*/gm, "").replace(/\n+/g, "\n");
  return (
    <div className="flex max-h-full flex-col justify-end overflow-hidden pt-3">
      {text && !making?.note ? <StreamedText text={text} /> : <Loading>{making?.note ?? waiting}</Loading>}
    </div>
  );
}

function Written({ written, facts }: { written: WrittenView; facts: Props["facts"] }): ReactNode {
  // The pane's header is the section's heading, so its subheadings move up a level.
  const sections = written.sections.map((section) =>
    section.level > 2 ? { ...section, level: 2 } : { ...section, heading: null },
  );
  // One chip closes each stretch from one passage. The article itself numbers every citation.
  const cited = claimsOf(sections).flatMap(({ sentence }) =>
    sentence.factIds.map((id) => ({ sentence, found: facts.get(id) })),
  );
  const closing = cited.filter(({ found }, index) => found?.hit.passageId !== cited[index + 1]?.found?.hit.passageId);
  const citation = (factId: string, _: number, sentence: Sentence) => {
    const found = closing.find((last) => last.sentence === sentence && last.found?.fact.id === factId)?.found;
    return found && <SourceChip {...found} />;
  };
  return (
    <div className="space-y-2 pt-3">
      <ArticleBody compact sections={sections} citation={citation} />
      {[...new Map(written.heldBack.map(({ text, reason }) => [text, reason]))].map(([text, reason]) => (
        <Notice key={text} tone="warn" title="Held back">
          <p dir="auto" className="font-serif">
            {text}
          </p>
          <p>{reason}</p>
        </Notice>
      ))}
    </div>
  );
}
