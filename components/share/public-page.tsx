import type { ReactNode } from "react";
import { ArticleBody, ArticleTitle } from "#components/article/article-body";
import { Citation } from "#components/article/citation";
import { CitedQuotes } from "#components/article/cited-quotes";
import { Contents, type ContentsEntry } from "#components/article/contents";
import { REFERENCES, References } from "#components/article/references";
import { StateChip } from "#components/audit/state-chip";
import { PersonaBadge } from "#components/ui/persona";
import { Time } from "#components/ui/time";
import { citationNumbers } from "#lib/domain/article/body";
import type { PublicArticle } from "#lib/domain/sharing/public-article";
import type { PublicInterview } from "#lib/domain/sharing/public-research";
import { plural } from "#lib/domain/text/plural";
import { QuoteCitation } from "./quote-citation";

const RESEARCH: ContentsEntry = { anchor: "research", label: "How it was researched" };

const DRAFTED_BY: Record<PublicArticle["writer"], string> = {
  quoting: "Drafted from the sources' own sentences",
  model: "Drafted by a language model from the cited sources",
  imported: "Imported from Stanford's STORM",
};

function Status({ article }: { article: PublicArticle }): ReactNode {
  const { state, signOff, stale, doubted } = article.status;
  return (
    <p className="mt-3 text-muted leading-relaxed">
      <StateChip state={state} stale={stale} /> Revision {article.number}, <Time at={article.savedAt} />.{" "}
      {signOff ? (
        <>
          Signed by <bdi>{signOff.name}</bdi>, <Time at={signOff.at} />
          {signOff.outOfDate ? `, but ${signOff.outOfDate}.` : "."}
        </>
      ) : (
        "No reviewer has signed it."
      )}
      {doubted > 0 && ` Not confirmed against the sources: ${plural(doubted, "sentence")}.`}
      {stale && !signOff && " A source has changed since it was quoted."}
    </p>
  );
}

function Interview({ persona, questions }: PublicInterview): ReactNode {
  return (
    <div className="mt-4 break-inside-avoid">
      <h3 className="flex items-center gap-2 font-medium">
        <PersonaBadge persona={persona} />
        <bdi>{persona.name}</bdi>
      </h3>
      <ol className="ms-9 mt-1 space-y-1.5">
        {questions.map(({ id, text, answered, numbers }) => (
          <li key={id} dir="auto">
            {text}
            {numbers.map((number) => (
              <Citation key={number} number={number} personaId={persona.id} />
            ))}
            {!answered && <span className="text-muted"> The sources did not say.</span>}
          </li>
        ))}
      </ol>
    </div>
  );
}

export function PublicPage({ article }: { article: PublicArticle }): ReactNode {
  const { title, sections, citations, sources, interviews } = article;
  const quotes = [...citationNumbers(sections)].flatMap(([factId, number]) => {
    const cited = citations[factId];
    return cited ? [{ number, quote: cited.quote, title: cited.title }] : [];
  });
  const after = [...(sources.length ? [REFERENCES] : []), ...(interviews.length ? [RESEARCH] : [])];
  return (
    <main className="mx-auto grid max-w-5xl gap-x-12 gap-y-6 px-4 py-10 sm:px-8 lg:grid-cols-[13rem_minmax(0,1fr)] lg:py-16 print:block print:p-0">
      <header className="min-w-0 lg:col-start-2 print:mb-5">
        <ArticleTitle>{title}</ArticleTitle>
        <Status article={article} />
      </header>
      <div className="min-w-0 self-start lg:sticky lg:top-8 lg:max-h-[90dvh] lg:overflow-y-auto">
        <Contents sections={sections} after={after} />
      </div>
      <article className="min-w-0">
        <ArticleBody
          sections={sections}
          lang={article.language ?? undefined}
          citation={(factId, number, sentence) =>
            citations[factId] && (
              <QuoteCitation id={`quote-${sentence.id}-${number}`} number={number} citation={citations[factId]} />
            )
          }
        />
        <References sources={sources} />
        <CitedQuotes quotes={quotes} />
        {interviews.length > 0 && (
          <section aria-labelledby={RESEARCH.anchor} className="mt-10 border-t pt-6 print:text-[9pt]">
            <h2 id={RESEARCH.anchor} className="break-after-avoid font-semibold font-serif text-xl">
              {RESEARCH.label}
            </h2>
            <p className="mt-1 text-muted">Each perspective put its questions to the sources.</p>
            {interviews.map((interview) => (
              <Interview key={interview.persona.id} {...interview} />
            ))}
          </section>
        )}
        <p className="mt-10 border-t pt-4 text-muted text-xs">{DRAFTED_BY[article.writer]}, with Stormdesk.</p>
      </article>
    </main>
  );
}
