import Link from "next/link";
import type { ReactNode } from "react";
import { CommitLink } from "#components/library/commit-link";
import { PagePicture } from "#components/library/page-picture";
import { Eyebrow } from "#components/ui/card";
import { Chip } from "#components/ui/chip";
import { PersonaBadge, personaColour } from "#components/ui/persona";
import { placeOf } from "#lib/domain/article/cited-sources";
import type { Trail } from "#lib/domain/article/trail";
import type { SourceKind } from "#lib/domain/library/document";
import type { Evidence } from "#lib/domain/run/research";
import { safeHref } from "#lib/domain/text/safe-href";
import { quoteHref, turnHref } from "./addresses";
import { inOrder } from "./rich-text";

const SOURCE_NAMES: Record<SourceKind, string> = {
  library: "Library",
  wikipedia: "Wikipedia",
  web: "Web",
  imported: "Imported",
};

/** Characters shown on either side of a quote. */
const CONTEXT = 160;

function Stop({ title, children }: { title: ReactNode; children: ReactNode }): ReactNode {
  return (
    <li className="relative space-y-1 border-s-2 ps-4.5 pb-4 last:border-transparent last:pb-0">
      <span aria-hidden className="absolute -start-2 top-0 size-3.5 rounded-full border-2 border-persona bg-card" />
      <Eyebrow as="h3" className="leading-3.5">
        {title}
      </Eyebrow>
      {children}
    </li>
  );
}

export function QuoteInPassage({ fact, passage }: Evidence): ReactNode {
  const [before, after] = [passage.text.slice(0, fact.start), passage.text.slice(fact.end)];
  const lead =
    before.length > CONTEXT
      ? `… ${Array.from(before)
          .slice(-CONTEXT)
          .join("")
          .replace(/^\S{0,20}\s/, "")}`
      : before;
  const tail =
    after.length > CONTEXT
      ? `${Array.from(after)
          .slice(0, CONTEXT)
          .join("")
          .replace(/\s\S{0,20}$/, "")} …`
      : after;
  return (
    <blockquote
      dir="auto"
      lang={passage.document.language ?? undefined}
      className="whitespace-pre-line font-serif text-base text-muted"
    >
      {lead.replace(/\n+/g, "\n")}
      <mark className="box-decoration-clone not-in-[.persona-0]:bg-persona/20">{fact.quote}</mark>
      {tail.replace(/\n+/g, "\n")}
    </blockquote>
  );
}

/** A quote among the words around it, under the place where it stands. */
export function PlacedQuote({ fact, passage }: Evidence): ReactNode {
  const { document } = passage;
  const url = safeHref(document.url);
  return (
    <>
      <p className="text-muted text-xs leading-5">
        <bdi>{[document.title, placeOf(passage)].filter(Boolean).join(" › ")}</bdi> · version {document.version} ·{" "}
        <Link href={quoteHref(document.id, fact)} prefetch={false} className="link">
          open in the document
        </Link>
        <CommitLink commit={document.commit} />
        {url && (
          <>
            {" · "}
            <a href={url} rel="noreferrer" className="link">
              original page
            </a>
          </>
        )}
      </p>
      <QuoteInPassage fact={fact} passage={passage} />
      <PagePicture passage={passage} />
    </>
  );
}

/** From a fact back to who asked for it. */
export function EvidenceTrail({
  articleId,
  number,
  trail,
}: {
  articleId: string;
  number: number;
  trail: Trail;
}): ReactNode {
  const { fact, passage, question, persona } = trail;
  const keywords = [...new Set(question.keywords.flat())];
  return (
    <ol aria-label={`Evidence for citation ${number}`} className={`ps-2 ${personaColour(persona.id)}`}>
      <Stop title={`Fact ${number}`}>
        <p dir="auto" className="whitespace-pre-line">
          {fact.statement}
        </p>
      </Stop>
      <Stop title={`Passage · ${SOURCE_NAMES[passage.document.source]}`}>
        <PlacedQuote fact={fact} passage={passage} />
      </Stop>
      <Stop title="Question">
        <p dir="auto" className="font-semibold">
          {question.text}
        </p>
        <p className="flex flex-wrap gap-1">
          <span className="sr-only">Queries:</span>
          {inOrder(question.queries.map((query): ReactNode => query && <Chip>{query}</Chip>))}
        </p>
        {keywords.length > 0 && <p className="text-muted text-xs">Added keywords: {keywords.join(", ")}</p>}
      </Stop>
      <Stop title="Asked by">
        <p className="flex items-center gap-2.5">
          <PersonaBadge persona={persona} />
          <span className="min-w-0">
            <bdi>{persona.name}</bdi>, turn {question.turn} ·{" "}
            <Link href={turnHref(articleId, question.id)} prefetch={false} className="link">
              open the interview
            </Link>
          </span>
        </p>
      </Stop>
    </ol>
  );
}
