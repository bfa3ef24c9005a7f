import type { ReactNode } from "react";
import { placeKey, SectionLink } from "#components/ask/quoted-section";
import { Disclosure } from "#components/ui/disclosure";
import type { Gap } from "#lib/domain/gaps/gap";
import { QuestionLink, QuestionList } from "./question-list";

const IN_VIEW = 5;

type Props = { gap: Gap; closed?: boolean; actions?: ReactNode };

export function GapCard({ gap: { subject, times, questions, sections }, closed, actions }: Props): ReactNode {
  const alone = questions.length === 1 ? questions[0] : undefined;
  const origin = alone && (alone.askedBy.people ? "Asked here" : alone.askedBy.personas ? "Asked by a persona" : "");
  return (
    <li className="flex gap-x-3 p-4 sm:gap-x-4">
      <p className="w-10 shrink-0 text-center text-muted text-xs">
        <span className={`block font-semibold font-serif text-xl/6 tabular-nums ${closed ? "text-good" : "text-ink"}`}>
          {times.toLocaleString("en", { notation: "compact" })}
        </span>{" "}
        {times === 1 ? "time" : "times"}
      </p>
      <div className="grid min-w-0 flex-1 items-start gap-x-4 gap-y-2 lg:grid-cols-[minmax(0,1fr)_auto]">
        <div className="min-w-0">
          <h2 dir="auto" className={`font-serif ${alone ? "text-base/6" : "font-semibold text-lg/6"}`}>
            {alone ? <QuestionLink question={alone} /> : subject}
          </h2>
          {origin && <p className="text-muted text-xs">{origin}</p>}
          {!alone && <QuestionList questions={questions.slice(0, IN_VIEW)} className="mt-1" />}
          {questions.length > IN_VIEW && (
            <Disclosure summary={<span className="text-muted">{questions.length - IN_VIEW} more</span>}>
              <QuestionList questions={questions.slice(IN_VIEW)} />
            </Disclosure>
          )}
          {sections.length > 0 && (
            <p className="mt-1.5 text-muted text-xs/6">
              {closed ? "Answered in" : "Nearest:"}{" "}
              {sections.map((section, at) => (
                <span key={placeKey(section)}>
                  {at > 0 && " · "}
                  <SectionLink quotation={section} />
                </span>
              ))}
            </p>
          )}
        </div>
        {actions && (
          <fieldset aria-label={subject} className="flex min-w-0 flex-wrap gap-1.5 max-sm:-ms-13">
            {actions}
          </fieldset>
        )}
      </div>
    </li>
  );
}
