"use client";

import { type ReactNode, useEffect } from "react";
import { ArticleBody } from "#components/article/article-body";
import { citationClass } from "#components/article/citation";
import { Columns, Panel } from "#components/article/columns";
import { EvidenceTrail } from "#components/article/evidence-trail";
import { SentenceMark } from "#components/article/sentence-mark";
import { PageEvidence } from "#components/verify/page-evidence";
import { citationNumbers } from "#lib/domain/article/body";
import type { Trail } from "#lib/domain/article/trail";
import type { Evidence } from "#lib/domain/run/research";
import { DeskBar } from "./desk-bar";
import { Failures, StrandedNotes } from "./desk-notices";
import { Overview } from "./overview";
import { SentenceActions } from "./sentence-actions";
import { SentencePanel } from "./sentence-panel";
import { type DeskInput, useDesk } from "./use-desk";
import { useShortcuts } from "./use-shortcuts";
import { useUnsent } from "./use-unsent";
import { flagName } from "./verdict";

type Props = DeskInput & {
  articleId: string;
  lang: string | undefined;
  /** By fact id: an article's trails, or the evidence that was found for a verified page. */
  subject: { trails: Record<string, Trail> } | { evidence: Record<string, Evidence>; name: string };
  contents: ReactNode;
  head: ReactNode;
  checking: ReactNode;
  children: ReactNode;
};

export function Desk({ articleId, lang, subject, contents, head, checking, children, ...input }: Props): ReactNode {
  const desk = useDesk(input);
  const { rows, queue, selected, select, step } = desk;
  const { sections } = input.audit;
  const byId = new Map(rows.map((row) => [row.sentence.id, row]));
  const noted = new Set(desk.review.comments.map(({ sentenceId }) => sentenceId));
  const unsent = useUnsent(articleId);

  useShortcuts({
    j: () => step(queue, 1),
    k: () => step(queue, -1),
    n: () => step(rows, 1),
    p: () => step(rows, -1),
    b: () => desk.sendForArticle(desk.actions.acceptSupported),
    escape: () => select(null),
  });
  // A sentence can hold links, so it cannot be a button. The keyboard has N and P, and each citation is a button.
  useEffect(() => {
    function choose({ target }: MouseEvent): void {
      const id = target instanceof Element && target.closest("[data-sentence]")?.getAttribute("data-sentence");
      if (id) select(id);
    }
    document.addEventListener("click", choose);
    return () => document.removeEventListener("click", choose);
  }, [select]);

  const trails = "trails" in subject ? subject.trails : {};
  const evidence = "trails" in subject ? subject.trails : subject.evidence;
  const cited = selected?.sentence.factIds.flatMap((factId) => evidence[factId] ?? []) ?? [];
  const numbers = citationNumbers(sections);
  const panel = (
    <Panel sheet={selected !== undefined} aria-label="Review">
      {selected ? (
        <SentencePanel desk={desk} row={selected}>
          {"name" in subject && <PageEvidence name={subject.name} row={selected} evidence={cited} />}
          {selected.sentence.factIds.map(
            (factId) =>
              trails[factId] && (
                <div key={factId} className="[div+div+&]:border-t [div+div+&]:pt-4">
                  <EvidenceTrail articleId={articleId} number={numbers.get(factId) ?? 0} trail={trails[factId]} />
                </div>
              ),
          )}
        </SentencePanel>
      ) : (
        <Overview desk={desk} />
      )}
      <div className="shrink-0 space-y-2 px-4 py-3 empty:hidden sm:px-6 has-[button]:border-t">
        {checking}
        <Failures desk={desk} />
        <StrandedNotes desk={desk} unsent={unsent} />
        {selected && (
          <SentenceActions key={selected.sentence.id} desk={desk} row={selected} evidence={cited} unsent={unsent} />
        )}
      </div>
      <p aria-live="polite" className="sr-only">
        {selected && `${flagName(selected)}: ${selected.sentence.text}`}
      </p>
    </Panel>
  );

  return (
    <div aria-busy={desk.saving}>
      <DeskBar desk={desk} articleId={articleId} />
      <Columns contents={contents} head={head} panel={panel} pinned>
        <ArticleBody
          sections={sections}
          lang={lang}
          sentence={({ id }, words, cell) => (
            <SentenceMark
              row={byId.get(id)}
              cell={cell}
              selected={id === selected?.sentence.id}
              className="cursor-pointer hover:bg-wash"
            >
              {words}
              {cell === 0 && noted.has(id) && <span className={citationClass()}>note</span>}
              {cell === 0 && byId.get(id)?.standing === "accepted" && (
                <span role="img" aria-label="accepted" className="ms-0.5 align-[0.2em] font-sans text-good text-xs">
                  ✓
                </span>
              )}
            </SentenceMark>
          )}
          citation={(factId, number, { id }) =>
            "trails" in subject && (
              <button
                type="button"
                aria-label={`Citation ${number}`}
                className={citationClass(trails[factId]?.persona.id)}
                onClick={() => select(id)}
              >
                {number}
              </button>
            )
          }
        />
        {children}
      </Columns>
    </div>
  );
}
