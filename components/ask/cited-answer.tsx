"use client";

import Link from "next/link";
import { type ReactNode, useState } from "react";
import { quoteHref } from "#components/article/addresses";
import { citationClass } from "#components/article/citation";
import { QuoteInPassage } from "#components/article/evidence-trail";
import { inOrder } from "#components/article/rich-text";
import { PagePicture } from "#components/library/page-picture";
import { Card } from "#components/ui/card";
import { Chip } from "#components/ui/chip";
import { Disclosure } from "#components/ui/disclosure";
import { ScriptedButton } from "#components/ui/scripted-button";
import type { Answer } from "#lib/domain/ask/answer";
import { isBorneOut } from "#lib/domain/checking/verdict";
import { sectionOf } from "#lib/domain/gaps/gap";
import type { Passage } from "#lib/domain/library/document";
import { evidenceAt } from "#lib/domain/run/research";
import { safeHref } from "#lib/domain/text/safe-href";
import { placeKey } from "./quoted-section";

type Props = { sentences: Answer["sentences"]; passages: Passage[]; children?: ReactNode };

/** The answer, and below it its passages, which a citation's number opens. `children` go between the two. */
export function CitedAnswer({ sentences, passages, children }: Props): ReactNode {
  const cited = [...new Map(sentences.flatMap(({ evidence }) => evidence).map((one) => [placeKey(one), one]))];
  const [open, setOpen] = useState<string[]>([]);
  const toggle = (key: string, opens: boolean) =>
    setOpen((now) => [...now.filter((one) => one !== key), ...(opens ? [key] : [])]);
  const numberOf = (key: string) => cited.findIndex(([one]) => one === key) + 1;

  function show(key: string): void {
    setOpen([key]);
    requestAnimationFrame(() => {
      const source = document.getElementById(`source-${numberOf(key)}`);
      source?.querySelector("summary")?.focus({ preventScroll: true });
      source?.scrollIntoView({ block: "nearest" });
    });
  }

  const lines = sentences.map(
    ({ text, scope, verdict, evidence }): ReactNode => (
      <p dir="auto" className="whitespace-pre-line">
        {scope && <span className="block font-sans font-semibold text-muted text-xs/6">{scope}</span>}
        {text}
        {evidence.map(placeKey).map((key) => (
          <ScriptedButton
            key={key}
            aria-label={`Citation ${numberOf(key)}`}
            aria-expanded={open.includes(key)}
            onClick={() => show(key)}
            className={`${citationClass("person-")} relative after:absolute after:-inset-1.5`}
          >
            {numberOf(key)}
          </ScriptedButton>
        ))}
        {!isBorneOut(verdict) && (
          <Chip tone="warn" className="ms-2">
            {verdict === "unchecked" ? "Not checked" : "Check this against its source"}
          </Chip>
        )}
      </p>
    ),
  );

  return (
    <>
      <Card aria-label="Answer" className="space-y-2.5 font-serif text-lg/7 sm:p-6">
        {inOrder(lines)}
      </Card>
      {children}
      <Card title="Sources">
        <div className="-my-2 divide-y">
          {cited.map(([key, quotation], at) => {
            const passage = passages.find(({ id }) => id === quotation.passageId);
            const url = safeHref(quotation.url);
            const summary = (
              <>
                <span className="me-2 font-semibold text-accent">{at + 1}</span>
                {sectionOf(quotation)}
              </>
            );
            return (
              <Disclosure
                key={key}
                id={`source-${at + 1}`}
                summary={summary}
                open={open.includes(key)}
                onToggle={(event) => toggle(key, event.currentTarget.open)}
              >
                <div className="persona-0 space-y-2 ps-4">
                  {passage && <QuoteInPassage {...evidenceAt(passage, quotation)} />}
                  {passage && <PagePicture passage={passage} />}
                  <p className="text-muted text-xs">
                    <bdi>{quotation.origin}</bdi> ·{" "}
                    <Link prefetch={false} href={quoteHref(quotation.documentId, quotation)} className="link">
                      open in the document
                    </Link>
                    {url && " · "}
                    {url && (
                      <a href={url} rel="noreferrer" className="link">
                        original page
                      </a>
                    )}
                  </p>
                </div>
              </Disclosure>
            );
          })}
        </div>
      </Card>
    </>
  );
}
