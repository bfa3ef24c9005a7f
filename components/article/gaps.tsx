import Link from "next/link";
import type { ReactNode } from "react";
import { CopyButton } from "#components/ui/copy-button";
import type { Question } from "#lib/domain/run/research";
import { turnHref } from "./addresses";
import { Appendix } from "./appendix";
import type { ContentsEntry } from "./contents";

export const GAPS: ContentsEntry = { anchor: "gaps", label: "Gaps" };

export function Gaps({ articleId, questions }: { articleId: string; questions: Question[] }): ReactNode {
  if (questions.length === 0) return null;
  const copy = (
    <CopyButton size="small" text={questions.map(({ text }) => `- ${text}`).join("\n")}>
      Copy the questions
    </CopyButton>
  );
  return (
    <Appendix entry={GAPS} hint="The sources did not answer these questions. Hand them to an expert." aside={copy}>
      <ul className="list-disc space-y-1.5 ps-5 marker:text-muted">
        {questions.map(({ id, text }) => (
          <li key={id} dir="auto">
            <Link href={turnHref(articleId, id)} prefetch={false} className="hover:underline">
              {text}
            </Link>
          </li>
        ))}
      </ul>
    </Appendix>
  );
}
