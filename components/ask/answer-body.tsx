import type { ReactNode } from "react";
import { inOrder } from "#components/article/rich-text";
import { Card, Eyebrow } from "#components/ui/card";
import { Notice } from "#components/ui/notice";
import type { Answer } from "#lib/domain/ask/answer";
import type { Passage } from "#lib/domain/library/document";
import { CitedAnswer } from "./cited-answer";
import { placeKey, QuotedSection } from "./quoted-section";

function Refusal({ nearest }: Answer): ReactNode {
  return (
    <Card className="sm:p-6">
      <h2 className="font-semibold font-serif text-xl">The sources do not say.</h2>
      {nearest.length === 0 ? (
        <p className="mt-1 text-muted">Nothing in this collection comes near the question.</p>
      ) : (
        <>
          <Eyebrow as="h3" className="mt-5 mb-2">
            The nearest sections, which may still help
          </Eyebrow>
          <ul className="space-y-4">
            {nearest.map((quotation) => (
              <QuotedSection key={placeKey(quotation)} quotation={quotation} />
            ))}
          </ul>
        </>
      )}
    </Card>
  );
}

function Disagreements({ disagreements }: Answer): ReactNode {
  if (!disagreements.length) return null;
  const pairs = disagreements.map(
    ({ reason, evidence }): ReactNode => (
      <div className="mt-1 not-last:mb-4">
        <p className="text-muted">{reason}</p>
        <ul className="mt-3 grid gap-4 sm:grid-cols-2">
          {evidence.map((quotation) => (
            <QuotedSection key={placeKey(quotation)} quotation={quotation} />
          ))}
        </ul>
      </div>
    ),
  );
  return (
    <Card className="border-warn/50 sm:px-6">
      <h2 className="font-semibold text-base text-warn">The sources disagree</h2>
      {inOrder(pairs)}
    </Card>
  );
}

export function AnswerBody({ answer, passages }: { answer: Answer; passages: Passage[] }): ReactNode {
  return (
    <>
      {answer.warnings.length > 0 && <Notice tone="warn">{answer.warnings.join(" ")}</Notice>}
      {answer.answered ? (
        <CitedAnswer sentences={answer.sentences} passages={passages}>
          <Disagreements {...answer} />
        </CitedAnswer>
      ) : (
        <Refusal {...answer} />
      )}
    </>
  );
}
