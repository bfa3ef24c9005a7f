import type { ReactNode } from "react";
import { quoteHref } from "#components/article/addresses";
import { citationClass } from "#components/article/citation";
import { Disclosure } from "#components/ui/disclosure";
import { placeOf } from "#lib/domain/article/cited-sources";
import type { Passage } from "#lib/domain/library/document";
import { spotOf } from "#lib/domain/run/interviews";
import type { Turn } from "#lib/domain/run/research";
import { plural } from "#lib/domain/text/plural";
import { Refusal } from "./answer";
import { Queries } from "./queries";

/** By a fact's spot: its number in the article, and the address of the first sentence that cites it. */
export type Citations = Map<string, { number: number; href: string }>;

type Props = { turn: Turn; passages: Map<string, Passage>; citations: Citations };

const pathOf = (passage: Passage) => [passage.document.title, placeOf(passage)].filter(Boolean).join(" › ");
const passageHref = ({ id, document }: Passage) => `/library/documents/${document.id}?passage=${id}`;

/** One question with everything that came of it. */
export function QuestionRecord({ turn, passages, citations }: Props): ReactNode {
  const retrieved = turn.passageIds.flatMap((id) => passages.get(id) ?? []);
  const byPassage = Map.groupBy(turn.facts, ({ passageId }) => passages.get(passageId));
  const unused = retrieved.filter((passage) => !byPassage.has(passage));
  return (
    <li
      id={`q-${turn.id}`}
      className="-mx-4 space-y-2.5 border-t px-4 py-4 target:bg-paper target:shadow-[inset_3px_0_var(--persona)]"
    >
      <h3 dir="auto" className="font-semibold text-base">
        {turn.text}
      </h3>
      <Queries queries={turn.queries} keywords={turn.keywords} />
      {!turn.facts.length && <Refusal passages={retrieved.length} />}
      {[...byPassage].map(
        ([passage, facts]) =>
          passage && (
            <div key={passage.id} className="pt-1">
              <a
                href={passageHref(passage)}
                dir="auto"
                className="inline-block py-1 font-medium text-persona text-xs hover:underline"
              >
                {pathOf(passage)}
              </a>
              <ul className="space-y-1.5">
                {facts.map((fact) => (
                  <li key={fact.id} className="flex items-baseline justify-between gap-4">
                    <div className="min-w-0 flex-1">
                      <a
                        href={quoteHref(passage.document.id, fact)}
                        dir="auto"
                        className="block font-serif text-base decoration-line hover:underline"
                      >
                        {fact.statement}
                      </a>
                      {fact.statement !== fact.quote && (
                        <blockquote dir="auto" className="mt-0.5 border-s-2 ps-2.5 font-serif text-muted">
                          {fact.quote}
                        </blockquote>
                      )}
                    </div>
                    <Use citation={citations.get(spotOf(fact))} personaId={turn.personaId} />
                  </li>
                ))}
              </ul>
            </div>
          ),
      )}
      {unused.length > 0 && (
        <Disclosure
          summary={`${plural(unused.length, "passage")} retrieved and not used`}
          className="-mb-2 text-muted text-xs"
        >
          <ul className="ps-4">
            {unused.map((passage) => (
              <li key={passage.id}>
                <a href={passageHref(passage)} dir="auto" className="link inline-block py-1">
                  {pathOf(passage)}
                </a>
              </li>
            ))}
          </ul>
        </Disclosure>
      )}
    </li>
  );
}

function Use({ citation, personaId }: { citation?: { number: number; href: string }; personaId: string }): ReactNode {
  if (!citation) return <span className="shrink-0 text-muted text-xs">not cited</span>;
  return (
    <a href={citation.href} className="shrink-0 text-muted text-xs hover:underline">
      cited as <span className={citationClass(personaId)}>{citation.number}</span>
    </a>
  );
}
