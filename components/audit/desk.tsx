"use client";

import { type ReactNode, useEffect } from "react";
import { ArticleBody } from "#components/article/article-body";
import { citationClass } from "#components/article/citation";
import { Columns, Panel } from "#components/article/columns";
import { SentenceMark } from "#components/article/sentence-mark";
import { citationNumbers } from "#lib/domain/article/body";
import type { Trail } from "#lib/domain/article/trail";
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
  trails: Record<string, Trail>;
  contents: ReactNode;
  head: ReactNode;
  checking: ReactNode;
  children: ReactNode;
};

export function Desk({ articleId, lang, trails, contents, head, checking, children, ...input }: Props): ReactNode {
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

  const cited = selected?.sentence.factIds.flatMap((factId) => trails[factId] ?? []) ?? [];
  const panel = (
    <Panel sheet={selected !== undefined} aria-label="Review">
      {selected ? (
        <SentencePanel
          desk={desk}
          row={selected}
          articleId={articleId}
          trails={cited}
          numbers={citationNumbers(sections)}
        />
      ) : (
        <Overview desk={desk} />
      )}
      <div className="shrink-0 space-y-2 px-4 py-3 empty:hidden sm:px-6 has-[button]:border-t">
        {checking}
        <Failures desk={desk} />
        <StrandedNotes desk={desk} unsent={unsent} />
        {selected && (
          <SentenceActions key={selected.sentence.id} desk={desk} row={selected} trails={cited} unsent={unsent} />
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
          citation={(factId, number, { id }) => (
            <button
              type="button"
              aria-label={`Citation ${number}`}
              className={citationClass(trails[factId]?.persona.id)}
              onClick={() => select(id)}
            >
              {number}
            </button>
          )}
        />
        {children}
      </Columns>
    </div>
  );
}
