"use client";

import { type ReactNode, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { ArticleBody } from "#components/article/article-body";
import type { TaskControls } from "#components/run/stopped-task";
import { Button } from "#components/ui/button";
import { Card } from "#components/ui/card";
import { TextField } from "#components/ui/field";
import { Loading } from "#components/ui/loading";
import { Notice } from "#components/ui/notice";
import { useInBrowser } from "#components/ui/use-in-browser";
import type { HeldBack } from "#lib/domain/article/body";
import { type Citable, markerNumbers } from "#lib/domain/editing/citable";
import { type Base, DRAFT_LIMITS, type Edit } from "#lib/domain/editing/draft";
import { citationAt, citedMarkdown, paragraphAfter, paragraphInSection } from "#lib/domain/editing/insert";
import type { Mark } from "#lib/domain/editing/marks";
import { typedSections } from "#lib/domain/editing/typed-markdown";
import { isProblem, type Outcome } from "#lib/domain/problem";
import { plural } from "#lib/domain/text/plural";
import { plain } from "#lib/domain/text/rich-text";
import { type Citing, FactFinder, FactSource } from "./fact-list";
import { HeldBackList } from "./held-back-list";
import { MergeNotice } from "./merge-notice";
import { OtherDrafts } from "./other-drafts";
import { ProseEditor, type ProseEditorHandle } from "./prose-editor";
import { RewriteProposal } from "./rewrite-proposal";
import { RewriteForm, type Rewriting, useWaitingRewrite } from "./rewrite-section";
import { SaveBar } from "./save-bar";
import { type Searching, SearchSources } from "./search-sources";
import { MARK_LOOKS } from "./sentence-marks";
import { SidePanel } from "./side-panel";
import { useDraft } from "./use-draft";

type Props = {
  articleId: string;
  latest: Base & { author: string };
  facts: Citable[];
  marks: Mark[];
  checks: ReactNode;
  searching: Searching;
  rewriting: Rewriting;
  save(edit: Edit): Promise<Outcome<number>>;
  controls: TaskControls;
};

function Preview({ markdown }: { markdown: string }): ReactNode {
  try {
    return <ArticleBody sections={typedSections(markdown)} />;
  } catch (error) {
    if (!isProblem(error)) throw error;
    return <Notice tone="bad">{error.message}</Notice>;
  }
}

function Desk({ articleId, latest, facts, marks, checks, searching, rewriting, save, controls }: Props): ReactNode {
  const drafting = useDraft(articleId, latest);
  const waiting = useWaitingRewrite(articleId, rewriting.proposal?.runId);
  const copied = marks.filter(({ kind }) => kind === "copied").length;
  const { base, draft, dirty, change } = drafting;
  const editor = useRef<ProseEditorHandle>(null);
  const [previewing, setPreviewing] = useState(false);
  const [misplaced, setMisplaced] = useState(false);
  const [touchedId, setTouchedId] = useState<string | null>(null);
  const touched = facts.find(({ id }) => id === touchedId);

  const insert: ProseEditorHandle["insert"] = (plan) => {
    flushSync(() => setPreviewing(false));
    return editor.current?.insert(plan) ?? false;
  };
  const citing: Citing = {
    numbers: markerNumbers(draft.markdown),
    cite: ({ id }) => setMisplaced(!insert((markdown, cursor) => citationAt(markdown, cursor, id))),
    add: ({ id, statement, kind }) =>
      insert((markdown, cursor) => paragraphAfter(markdown, cursor, citedMarkdown(statement, [id], kind))),
  };
  const dismiss = (held: HeldBack) => change({ heldBack: draft.heldBack.filter((other) => other !== held) });
  function restore(held: HeldBack): void {
    const factIds = held.factIds.filter((factId) => facts.some(({ id }) => id === factId));
    insert((markdown) => paragraphInSection(markdown, held.heading, citedMarkdown(plain(held.text), factIds)));
    dismiss(held);
  }
  function cursorMoved(factId: string | null): void {
    setTouchedId(factId);
    setMisplaced(false);
  }

  const panes = [
    { name: "Facts", content: <FactFinder facts={facts} citing={citing} /> },
    { name: "Search", content: <SearchSources {...searching} {...{ articleId, facts, citing, controls }} /> },
    { name: "Rewrite", content: <RewriteForm {...rewriting} {...{ articleId, dirty, waiting }} /> },
    {
      name: "Held back",
      count: draft.heldBack.length,
      content: <HeldBackList heldBack={draft.heldBack} {...{ restore, dismiss }} />,
    },
  ];

  return (
    <div className="grid items-start gap-6 lg:grid-cols-[minmax(0,1fr)_24rem]">
      <div className="min-w-0 space-y-3">
        <SaveBar {...{ articleId, drafting, latest, save, checks }}>
          <Button aria-pressed={previewing} onClick={() => setPreviewing(!previewing)}>
            {previewing ? "Back to editing" : "Preview"}
          </Button>
        </SaveBar>
        {latest.number > base.number && (
          <MergeNotice {...{ base, draft, latest }} onMerge={(merged) => drafting.replace(latest, merged)} />
        )}
        <OtherDrafts {...drafting} />
        {rewriting.proposal && (
          <RewriteProposal
            key={rewriting.proposal.runId}
            {...rewriting}
            proposal={rewriting.proposal}
            facts={facts}
            numbers={citing.numbers}
            controls={controls}
            waiting={waiting}
          />
        )}
        <TextField
          label="Title"
          maxLength={DRAFT_LIMITS.title}
          value={draft.title}
          onChange={({ target }) => change({ title: target.value })}
        />
        {previewing && (
          <Card aria-label="Preview">
            <Preview markdown={draft.markdown} />
          </Card>
        )}
        <div hidden={previewing}>
          {copied > 0 && (
            <p className="mb-2 text-muted text-xs">
              <span className={MARK_LOOKS.copied.words}>Dotted</span>: {plural(copied, "sentence")} copied word for word
              from a source.
            </p>
          )}
          <ProseEditor
            key={drafting.opening}
            ref={editor}
            initial={draft.markdown}
            facts={facts}
            marks={marks}
            onChange={(markdown) => change({ markdown })}
            onFactAtCursor={cursorMoved}
          />
          <p className="mt-2 text-muted text-xs">
            Markdown: ## for a section, ### below it, - or 1. for lists. A citation belongs to the sentence before it. A
            picture is saved with its address, and shows here as its label. Ctrl or ⌘ with S saves, B is bold, I is
            italic.
          </p>
        </div>
      </div>
      <SidePanel panes={panes}>
        {misplaced && (
          <Notice tone="warn" role="alert">
            Put the cursor in the sentence that the fact supports, then cite it.
          </Notice>
        )}
        {touched && citing.numbers.has(touched.id) && (
          <Card
            title={`Citation ${citing.numbers.get(touched.id)}`}
            aria-live="polite"
            className="shrink-0 max-lg:order-first"
          >
            <blockquote dir="auto" className="line-clamp-6 font-serif text-[0.9375rem] leading-snug">
              <mark>{touched.quote}</mark>
            </blockquote>
            <FactSource fact={touched} />
          </Card>
        )}
      </SidePanel>
    </div>
  );
}

/** It opens in the browser alone, because only the browser knows whether there is unsaved typing to bring back. */
export function ArticleEditor(props: Props): ReactNode {
  return useInBrowser() ? <Desk key={props.articleId} {...props} /> : <Loading>Opening the editor…</Loading>;
}
