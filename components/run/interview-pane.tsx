import type { ReactNode } from "react";
import { Disclosure } from "#components/ui/disclosure";
import { Loading } from "#components/ui/loading";
import { PersonaBadge, personaColour } from "#components/ui/persona";
import type { Scratch } from "#lib/domain/run/events";
import { countFacts } from "#lib/domain/run/interviews";
import type { InterviewView, TurnView } from "#lib/domain/run/run-view";
import { plural } from "#lib/domain/text/plural";
import { Answer } from "./answer";
import { Pane } from "./pane";

type Props = {
  interview: InterviewView;
  /** How many questions it may still come to in all; null once it can ask no more. */
  turnLimit: number | null;
  live: boolean;
  scratch: Scratch["steps"];
};

function outcomeOf({ facts, skipped }: TurnView): string {
  if (skipped) return "skipped";
  if (!facts) return "";
  return facts.length ? plural(facts.length, "fact") : "declined";
}

/** A persona's steps run one at a time, and their keys start with its id. */
function makingOf(scratch: Scratch["steps"], personaId: string): Scratch["steps"][string] | undefined {
  return Object.entries(scratch).findLast(([key]) => key.startsWith(`${personaId}/`))?.[1];
}

export function InterviewPane({
  interview: { persona, turns, endedEarly },
  turnLimit,
  live,
  scratch,
}: Props): ReactNode {
  const making = makingOf(scratch, persona.id);
  const answering = turns.some(({ facts }) => !facts);
  const asking = !answering && !endedEarly && turns.length < (turnLimit ?? 0);
  const header = (
    <>
      <PersonaBadge persona={persona} />
      <div className="min-w-0 flex-1">
        <h2 dir="auto" className="w-fit max-w-full truncate font-semibold">
          {persona.name}
        </h2>
        <p dir="auto" title={persona.focus} className="w-fit max-w-full truncate text-muted text-xs">
          {persona.focus}
        </p>
      </div>
      <p className="shrink-0 text-muted text-xs">
        {live && (asking || answering) && turnLimit
          ? `turn ${turns.length + Number(asking)} of ${turnLimit}`
          : plural(countFacts(turns.flatMap(({ facts }) => facts ?? [])), "fact")}
      </p>
    </>
  );
  return (
    <Pane
      aria-label={persona.name}
      header={header}
      follow={live && (asking || answering)}
      className={personaColour(persona.id)}
    >
      {turns.map((turn) => (
        <Disclosure
          key={turn.id}
          open={turn === turns.at(-1)}
          summary={
            <span className="line-clamp-1 text-muted in-open:line-clamp-none in-open:font-semibold in-open:text-ink">
              {turn.text}
            </span>
          }
          aside={outcomeOf(turn)}
          className="not-first:border-t"
        >
          <Answer turn={turn} persona={persona} live={live} making={making} />
        </Disclosure>
      ))}
      <div className="pt-2 text-muted empty:hidden">
        {live && asking && <Loading>{making?.note || making?.text || "Thinking of a question…"}</Loading>}
        {endedEarly && "The interview ended here."}
        {!live && !endedEarly && !turns.length && "No questions so far."}
      </div>
    </Pane>
  );
}
