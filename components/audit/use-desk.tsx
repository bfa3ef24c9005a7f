import { unstable_rethrow } from "next/navigation";
import { useEffect, useOptimistic, useState, useTransition } from "react";
import { revealSentence } from "#components/article/sentence-mark";
import type { Member } from "#lib/domain/accounts/access";
import type { Outcome } from "#lib/domain/problem";
import { type Audit, type AuditRow, auditRows, worstFirst } from "#lib/domain/review/audit-rows";
import type { Choice, Review } from "#lib/domain/review/review";
import { type QueueReason, reviewQueue } from "#lib/domain/review/sign-off";

type Decided = { sentenceId: string; choice: Choice | null; seen: string[] };
type Wording = { sentenceId: string; text: string | null };
/** Gives the id of the sentence that the new revision has in its place. */
type Mend<Input> = (input: Input) => Promise<Outcome<string | null>>;

export type DeskActions = {
  decide: (decision: Decided) => Promise<Outcome>;
  comment: (sentenceId: string, text: string) => Promise<Outcome>;
  acceptSupported: () => Promise<Outcome>;
  suggestWording: (wording: Wording) => Promise<Outcome>;
  returnForChanges: (form: FormData) => Promise<Outcome>;
  signOff: () => Promise<Outcome>;
  /** Null for a member who may not edit. */
  writer: {
    reword: Mend<Wording>;
    applySuggestion: Mend<string>;
    holdBack: Mend<string>;
    updateResearch: () => Promise<Outcome>;
    sendForReview: (form: FormData) => Promise<Outcome>;
  } | null;
};

export type DeskInput = {
  revision: number;
  member: Member;
  audit: Audit;
  linkedId: string | null;
  actions: DeskActions;
};

export type DeskState = Pick<DeskInput, "revision" | "member" | "actions"> & {
  review: Review;
  rows: AuditRow[];
  todo: Map<string, QueueReason>;
  /** What is to do, and what has been done since the page was opened, worst first. */
  queue: AuditRow[];
  selected: AuditRow | undefined;
  /** The address names a sentence that this revision does not have. */
  linkIsDead: boolean;
  saving: boolean;
  error: string | null;
  select: (sentenceId: string | null) => void;
  step: (list: AuditRow[], by: 1 | -1) => void;
  decide: (choice: Choice | null) => void;
  /** Unlike `useAction`, it drops no call while another is on its way: a reviewer types faster than that. */
  send: <Value>(action: () => Promise<Outcome<Value>>, onDone?: (value: Value) => void) => void;
};

const NO_ANSWER = "That was not saved: the server did not answer. Check the connection, then try again.";

export function useDesk({ revision, member, audit, linkedId, actions }: DeskInput): DeskState {
  const [review, assume] = useOptimistic(audit.review, (before, { choice, ...decided }: Decided): Review => {
    const { [decided.sentenceId]: _, ...decisions } = before.decisions;
    const stamp = { name: member.name, memberId: member.id, at: Date.now(), revision, bulk: false };
    return {
      ...before,
      decisions: choice ? { ...decisions, [decided.sentenceId]: { ...decided, ...stamp, choice } } : decisions,
    };
  });
  const rows = auditRows({ ...audit, review });
  const todo = reviewQueue(rows, review, member.id);
  const [done, setDone] = useState<string[]>([]);
  const queue = worstFirst(rows).filter(({ sentence }) => todo.has(sentence.id) || done.includes(sentence.id));

  const [selectedId, select] = useState(linkedId ?? queue[0]?.sentence.id ?? null);
  const selected = rows.find(({ sentence }) => sentence.id === selectedId);
  const [saving, startTransition] = useTransition();
  const [error, setError] = useState<string | null>(null);

  const shownId = selected?.sentence.id;
  useEffect(() => {
    if (shownId) revealSentence(shownId);
  }, [shownId]);
  // After every render, since each saved action makes the router put its own address back. Passing the router's
  // state keeps it from taking this for a navigation, which would abandon the actions on their way.
  useEffect(() => {
    const search = shownId ? `?sentence=${shownId}` : "";
    if (location.search !== search && location.pathname.endsWith("/audit"))
      history.replaceState(history.state, "", `${location.pathname}${search}`);
  });
  useEffect(() => {
    if (!saving) return;
    const hold = (event: Event) => event.preventDefault();
    window.addEventListener("beforeunload", hold);
    return () => window.removeEventListener("beforeunload", hold);
  }, [saving]);

  const send: DeskState["send"] = (action, onDone) => {
    setError(null);
    startTransition(async () => {
      try {
        const outcome = await action();
        if (outcome.ok) startTransition(() => onDone?.(outcome.value));
        else setError(outcome.message);
      } catch (thrown) {
        unstable_rethrow(thrown);
        setError(NO_ANSWER);
      }
    });
  };

  function step(list: AuditRow[], by: 1 | -1): void {
    const at = selected ? list.indexOf(selected) : -1;
    const next = at < 0 ? list.at(by > 0 ? 0 : -1) : list.at((at + by) % list.length);
    if (next) select(next.sentence.id);
  }

  function decide(choice: Choice | null): void {
    if (!selected) return;
    const decided = { sentenceId: selected.sentence.id, choice, seen: selected.concerns };
    send(() => {
      assume(decided);
      return actions.decide(decided);
    });
    setDone([...done, decided.sentenceId]);
    // A rejection stays in view, since a note or a mend is likely to follow.
    if (choice !== "accepted") return;
    const at = queue.indexOf(selected);
    const ahead = [...queue.slice(at + 1), ...queue.slice(0, Math.max(at, 0))];
    const answered = (row: AuditRow) => todo.get(row.sentence.id) === "spot-check" && row.section === selected.section;
    const next = ahead.find((row) => todo.has(row.sentence.id) && row.standing !== "rejected" && !answered(row));
    select(next?.sentence.id ?? null);
  }

  const [openedWith] = useState({ linkedId, revision });
  const linkIsDead =
    selectedId !== null && selectedId === openedWith.linkedId && revision === openedWith.revision && !selected;
  return {
    revision,
    member,
    actions,
    review,
    rows,
    todo,
    queue,
    selected,
    linkIsDead,
    saving,
    error,
    select,
    step,
    decide,
    send,
  };
}
