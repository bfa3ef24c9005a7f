import type { ReactNode } from "react";
import { PanelBody, PanelHead } from "#components/article/columns";
import { Button } from "#components/ui/button";
import { Eyebrow } from "#components/ui/card";
import { Kbd } from "#components/ui/chip";
import { CopyButton } from "#components/ui/copy-button";
import { Notice } from "#components/ui/notice";
import { Time } from "#components/ui/time";
import type { AuditRow } from "#lib/domain/review/audit-rows";
import { notesOn } from "#lib/domain/review/review";
import { isAnswered, type QueueReason } from "#lib/domain/review/sign-off";
import { WordingChange } from "./changes";
import { OtherPassages } from "./other-passages";
import type { DeskState } from "./use-desk";
import { Findings } from "./verdict";

const HINTS: Partial<Record<QueueReason, string>> = {
  changed: "This is new or has changed since an earlier pass. Read it before you sign.",
  "spot-check": "Spot check: a sign-off needs one sentence of each section read against its passage.",
};

type Props = { desk: DeskState; row: AuditRow };

function Change({ row: { change, decision, sentence } }: Pick<Props, "row">): ReactNode {
  const was = decision?.carried?.text ?? change?.was;
  if (!was) return null;
  if (was === sentence.text)
    return <p className="text-muted">The words are the same. Its place, label, links or citations have changed.</p>;
  return (
    <WordingChange
      title={decision?.carried ? "Since it was rejected" : `Since revision ${change?.since}`}
      was={was}
      now={sentence.text}
    />
  );
}

function DecisionLine({ desk, row }: Props): ReactNode {
  const { decision, standing } = row;
  if (!decision) return null;
  const accepted = decision.bulk ? "Accepted in bulk" : "Accepted";
  const lapsed = decision.choice === "accepted" && standing !== "accepted";
  const undo = (standing === "stale" || desk.mayDecide(row)) && (
    <Button size="small" aria-keyshortcuts="U" onClick={() => desk.decide(null)}>
      Undo <Kbd>U</Kbd>
    </Button>
  );
  return (
    <Notice tone={decision.choice === "rejected" ? "bad" : "neutral"} actions={undo}>
      {decision.choice === "rejected" ? "Rejected" : accepted} by <bdi>{decision.name}</bdi>, <Time at={decision.at} />
      {lapsed && ", before this flag was raised"}
      {isAnswered(row, desk.review) &&
        `. It has been ${decision.carried ? "changed" : "answered"} since, and stays rejected until a reviewer accepts it.`}
    </Notice>
  );
}

function Comments({ desk, row }: Props): ReactNode {
  const { writer } = desk.actions;
  return notesOn(desk.review, row.sentence.id).map(({ id, sentenceId, name, at, text, suggestion }) => (
    <div key={id} className="space-y-1 rounded-lg border px-3.5 py-2.5">
      <p className="text-muted text-xs">
        <bdi className="font-medium text-ink">{name}</bdi> {suggestion && "suggests"} · <Time at={at} />
      </p>
      <p dir="auto">{text}</p>
      {suggestion && (
        <blockquote dir="auto" className="font-serif text-base">
          {suggestion.map((sentence) => sentence.text).join(" ")}
        </blockquote>
      )}
      {suggestion && writer && sentenceId === row.sentence.id && (
        <Button size="small" onClick={() => desk.send(() => writer.applySuggestion(id), desk.select)}>
          Apply this wording
        </Button>
      )}
    </div>
  ));
}

/** `children` is the sentence's evidence. */
export function SentencePanel({ desk, row, children }: Props & { children: ReactNode }): ReactNode {
  const { queue, rows, step } = desk;
  const queuedFor = desk.todo.get(row.sentence.id);
  const list = queue.includes(row) ? queue : rows;
  const name = list === rows ? "Sentence" : queuedFor ? "To review" : "Done";
  return (
    <>
      <PanelHead>
        <Eyebrow as="h2">
          {name} · {list.indexOf(row) + 1} of {list.length}
        </Eyebrow>
        <div className="-me-2.5 flex shrink-0 *:px-2">
          <Button
            variant="quiet"
            size="small"
            aria-keyshortcuts={list === queue ? "J" : "N"}
            onClick={() => step(list, 1)}
          >
            Next <Kbd>{list === queue ? "J" : "N"}</Kbd>
          </Button>
          <Button
            variant="quiet"
            size="small"
            aria-keyshortcuts={list === queue ? "K" : "P"}
            onClick={() => step(list, -1)}
          >
            Back <Kbd>{list === queue ? "K" : "P"}</Kbd>
          </Button>
          <Button variant="quiet" size="small" aria-keyshortcuts="Escape" onClick={() => desk.select(null)}>
            List
          </Button>
        </div>
      </PanelHead>
      <PanelBody key={row.sentence.id}>
        <div className="space-y-2">
          {queuedFor && HINTS[queuedFor] && <p className="text-muted">{HINTS[queuedFor]}</p>}
          <Findings row={row} />
          <DecisionLine desk={desk} row={row} />
          <Change row={row} />
          <Comments desk={desk} row={row} />
        </div>
        {children}
        <OtherPassages others={row.finding?.others ?? []} />
        <CopyButton size="small" path={`${desk.path}?sentence=${row.sentence.id}`}>
          Copy a link to this sentence
        </CopyButton>
      </PanelBody>
    </>
  );
}
