import Link from "next/link";
import type { ReactNode } from "react";
import type { GapQuestion } from "#lib/domain/gaps/gap";

function whoAsked({ times, askedBy: { people, personas } }: GapQuestion): string {
  return [times > 1 && `${times.toLocaleString("en")} times`, people && "asked here", personas && "by a persona"]
    .filter(Boolean)
    .join(" · ");
}

export function QuestionLink({ question: { text, answerId } }: { question: GapQuestion }): ReactNode {
  if (!answerId) return text;
  return (
    <Link prefetch={false} href={`/answers/${answerId}`} className="hover:underline">
      {text}
    </Link>
  );
}

type Props = { questions: GapQuestion[]; action?: (question: GapQuestion) => ReactNode; className?: string };

export function QuestionList({ questions, action, className }: Props): ReactNode {
  return (
    <ul className={className}>
      {questions.map((question) => (
        <li key={question.key} className="flex flex-wrap items-baseline gap-x-3">
          <p dir="auto" className="min-w-0 flex-1 py-0.5">
            <QuestionLink question={question} />{" "}
            <span className="whitespace-nowrap text-muted text-xs">{whoAsked(question)}</span>
          </p>
          {action?.(question)}
        </li>
      ))}
    </ul>
  );
}
