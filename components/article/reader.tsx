"use client";

import Link from "next/link";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { useShortcuts } from "#components/audit/use-shortcuts";
import { Findings } from "#components/audit/verdict";
import { Button } from "#components/ui/button";
import { Eyebrow } from "#components/ui/card";
import type { Trail } from "#lib/domain/article/trail";
import { type Audit, auditRows } from "#lib/domain/review/audit-rows";
import { sentenceHref } from "./addresses";
import { ArticleBody } from "./article-body";
import { citationClass, referenceAnchor } from "./citation";
import { Columns, Panel, PanelBody, PanelHead } from "./columns";
import { EvidenceTrail } from "./evidence-trail";
import { revealSentence, SentenceMark } from "./sentence-mark";

type Props = {
  articleId: string;
  /** Whether this is the revision that the audit shows. */
  auditable: boolean;
  lang: string | undefined;
  audit: Audit;
  trails: Record<string, Trail>;
  contents: ReactNode;
  head: ReactNode;
  about: ReactNode;
  children: ReactNode;
};

type Opened = { sentenceId: string; factId: string; number: number; opener: HTMLElement };

/** The article beside a panel in which a citation opens. Without scripts, a citation leads to its reference. */
export function Reader({
  articleId,
  auditable,
  lang,
  audit,
  trails,
  contents,
  head,
  about,
  children,
}: Props): ReactNode {
  const [opened, setOpened] = useState<Opened | null>(null);
  const panel = useRef<HTMLElement>(null);
  const rows = new Map(auditRows(audit).map((row) => [row.sentence.id, row]));
  const row = opened && rows.get(opened.sentenceId);
  const trail = opened && trails[opened.factId];
  const open = opened && row && trail;

  useEffect(() => {
    if (!opened) return;
    panel.current?.focus({ preventScroll: true });
    revealSentence(opened.sentenceId);
  }, [opened]);

  function close(): void {
    opened?.opener.focus();
    setOpened(null);
  }
  useShortcuts({ escape: close });

  const evidence = open ? (
    <Panel ref={panel} sheet tabIndex={-1} aria-label="Evidence">
      <PanelHead>
        <Eyebrow as="h2">Citation {opened.number}</Eyebrow>
        <Button variant="quiet" size="small" onClick={close}>
          Close
        </Button>
      </PanelHead>
      <PanelBody key={opened.factId}>
        <Findings row={row} />
        <EvidenceTrail articleId={articleId} number={opened.number} trail={trail} />
        {auditable && (
          <Link href={sentenceHref(articleId, opened.sentenceId)} prefetch={false} className="link inline-block py-1">
            Review this sentence
          </Link>
        )}
      </PanelBody>
    </Panel>
  ) : (
    <Panel sheet={false} aria-label="About this article">
      <PanelHead>
        <Eyebrow as="h2">About this article</Eyebrow>
      </PanelHead>
      <PanelBody>{about}</PanelBody>
    </Panel>
  );

  return (
    <Columns contents={contents} head={head} panel={evidence}>
      <ArticleBody
        sections={audit.sections}
        lang={lang}
        sentence={({ id, factIds }, words, cell) => (
          <SentenceMark row={rows.get(id)} cell={cell} selected={id === opened?.sentenceId}>
            {words}
            {factIds.length === 0 && cell === 0 && <span className={citationClass()}>uncited</span>}
          </SentenceMark>
        )}
        citation={(factId, number, { id }) => (
          <a
            href={`#${referenceAnchor(number)}`}
            aria-label={`Citation ${number}`}
            className={`${citationClass(trails[factId]?.persona.id)} hover:ring-1`}
            onClick={(event) => {
              event.preventDefault();
              setOpened({ sentenceId: id, factId, number, opener: event.currentTarget });
            }}
          >
            {number}
          </a>
        )}
      />
      {children}
    </Columns>
  );
}
