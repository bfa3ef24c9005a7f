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
import type { Answer, Quotation } from "#lib/domain/ask/answer";
import { isBorneOut } from "#lib/domain/checking/verdict";
import { sectionOf } from "#lib/domain/gaps/gap";
import type { Passage } from "#lib/domain/library/document";
import { evidenceAt } from "#lib/domain/run/research";
import { safeHref } from "#lib/domain/text/safe-href";
import { placeKey } from "./quoted-section";

type Props = { sentences: Answer["sentences"]; passages: Passage[]; children?: ReactNode };

/** A step keeps its number, an item its bullet, and code its letters. */
function worded(text: string, quotation: Quotation | undefined, passages: Passage[]): ReactNode {
  const units = passages.find(({ id }) => id === quotation?.passageId)?.units ?? [];
  const unit = units.find(({ start }) => start === quotation?.start);
  if (unit?.kind === "code") return <code className="whitespace-pre-wrap text-sm">{text}</code>;
  const openings = units.filter(({ block }, at) => block !== units[at - 1]?.block);
  if (!unit || !openings.includes(unit) || /^\d+\. /.test(text)) return text;
  const steps = openings.filter(
    ({ kind, procedure, depth }) => kind === "step" && procedure === unit.procedure && depth === unit.depth,
  );
  if (unit.kind === "step") return `${steps.indexOf(unit) + 1}. ${text}`;
  return unit.kind === "item" ? `• ${text}` : text;
}

/** The answer, and below it its passages, which a citation's number opens. `children` go between the two. */
export function CitedAnswer({ sentences, passages, children }: Props): ReactNode {
  const cited = [
    ...Map.groupBy(
      sentences.flatMap(({ evidence }) => evidence),
      ({ passageId }) => passageId,
    ).values(),
  ];
  // By passage, the quote that is marked in it.
  const [open, setOpen] = useState<Record<string, Quotation | undefined>>({});
  const numberOf = ({ passageId }: Quotation) => cited.findIndex(([first]) => first?.passageId === passageId) + 1;
  const toggle = (quotation: Quotation, opens: boolean) =>
    setOpen((now) => ({ ...now, [quotation.passageId]: opens ? quotation : undefined }));

  function show(quotation: Quotation): void {
    setOpen({ [quotation.passageId]: quotation });
    requestAnimationFrame(() => {
      const source = document.getElementById(`source-${numberOf(quotation)}`);
      source?.querySelector("summary")?.focus({ preventScroll: true });
      source?.scrollIntoView({ block: "nearest" });
    });
  }

  const lines = sentences.map(
    ({ text, scope, verdict, evidence }): ReactNode => (
      <p dir="auto" className="whitespace-pre-line">
        {scope && <span className="block font-sans font-semibold text-muted text-xs/6">{scope}</span>}
        {worded(text, evidence[0], passages)}
        {evidence.map((quotation) => (
          <ScriptedButton
            key={placeKey(quotation)}
            aria-label={`Citation ${numberOf(quotation)}`}
            aria-expanded={open[quotation.passageId] === quotation}
            onClick={() => show(quotation)}
            className={`${citationClass("person-")} relative after:absolute after:-inset-1.5`}
          >
            {numberOf(quotation)}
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
          {cited.map(([first], at) => {
            if (!first) return null;
            const quotation = open[first.passageId] ?? first;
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
                key={first.passageId}
                id={`source-${at + 1}`}
                summary={summary}
                open={Boolean(open[first.passageId])}
                onToggle={(event) => toggle(quotation, event.currentTarget.open)}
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
