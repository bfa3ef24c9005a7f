import type { ReactNode } from "react";
import { Loading } from "#components/ui/loading";
import { Notice } from "#components/ui/notice";
import type { Scratch } from "#lib/domain/run/events";
import type { Persona } from "#lib/domain/run/research";
import type { TurnView } from "#lib/domain/run/run-view";
import { plural } from "#lib/domain/text/plural";
import { Queries } from "./queries";
import { SourceChip } from "./source-chip";
import { StreamedText } from "./streamed-text";

type Props = { turn: TurnView; persona: Persona; live: boolean; making?: Scratch["steps"][string] };

/** A table row or a line of code does not, and would run into the next fact. */
const ENDS_A_SENTENCE = /[\p{Sentence_Terminal}:]["”’)]?$/u;

/** What follows a question: its queries, then the search, the answer as it streams, and its facts or the refusal. */
export function Answer(props: Props): ReactNode {
  return (
    <div className="space-y-2">
      <Queries queries={props.turn.queries} keywords={props.turn.keywords} />
      <Reply {...props} />
    </div>
  );
}

function Reply({ turn: { facts, hits, skipped }, persona, live, making }: Props): ReactNode {
  if (facts?.length) {
    return (
      <p dir="auto" className="font-serif text-base">
        {facts.map((fact, index) => {
          const hit = hits?.find(({ passageId }) => passageId === fact.passageId);
          const sourceChanges = facts[index + 1]?.passageId !== fact.passageId;
          return (
            <span key={fact.id}>
              {fact.statement}
              {hit && sourceChanges && <SourceChip fact={fact} hit={hit} persona={persona} />}
              {ENDS_A_SENTENCE.test(fact.statement) ? " " : <br />}
            </span>
          );
        })}
      </p>
    );
  }
  if (skipped) return <Notice tone="warn">The model’s reply was unusable, so this answer was skipped.</Notice>;
  if (facts) return <Refusal passages={hits?.length ?? 0} />;
  if (!live) return <p className="text-muted">No answer so far.</p>;
  if (making?.text && !making.note) return <StreamedText text={making.text} />;
  return <Loading>{making?.note ?? (hits ? `Reading ${plural(hits.length, "passage")}…` : "Searching…")}</Loading>;
}

export function Refusal({ passages }: { passages: number }): ReactNode {
  return (
    <Notice tone="warn">
      {passages
        ? `The expert read ${plural(passages, "passage")}, found no answer, and declined.`
        : "No source answers this, so the expert declined."}
    </Notice>
  );
}
