import { unstable_rethrow } from "next/navigation";
import { useEffect, useOptimistic, useState, useTransition } from "react";
import { revealSentence } from "#components/article/sentence-mark";
import type { Member } from "#lib/domain/accounts/access";
import type { Outcome } from "#lib/domain/problem";
import { type Audit, type AuditRow, auditRows, worstFirst } from "#lib/domain/review/audit-rows";
import { type Choice, lastWordOn, type Review } from "#lib/domain/review/review";
import type { Changes } from "#lib/domain/review/second-pass";
import { isAnswered, type QueueReason, reviewQueue, signOffBlockers } from "#lib/domain/review/sign-off";

type Decided = { sentenceId: string; choice: Choice | null; seen: string[] };
type Wording = { sentenceId: string; text: string | null };
/** Gives the id of the sentence that the new revision has in its place. */
type Mend<Input> = (input: Input) => Promise<Outcome<string | null>>;

export type DeskActions = {
  decide: (decision: Decided & { readUntil: number }) => Promise<Outcome>;
  comment: (sentenceId: string, text: string) => Promise<Outcome>;
  acceptSupported: () => Promise<Outcome>;
  suggestWording: (wording: Wording) => Promise<Outcome>;
  returnForChanges: (form: FormData) => Promise<Outcome>;
  signOff: () => Promise<Outcome>;
  setName: (form: FormData) => Promise<Outcome>;
  sendForReview: ((form: FormData) => Promise<Outcome>) | null;
  /** Null for a member who may not edit, and on a verified page. */
  writer: {
    reword: Mend<Wording>;
    applySuggestion: Mend<string>;
    holdBack: Mend<string>;
    updateResearch: () => Promise<Outcome<unknown>>;
  } | null;
};

export type DeskInput = {
  /** The desk's own address. */
  path: string;
  revision: number;
  member: Member;
  audit: Audit;
  /** The members whose rejections this one may answer and not lift. */
  binding: string[];
  linkedId: string | null;
  actions: DeskActions;
};

export type DeskState = Pick<DeskInput, "path" | "revision" | "member" | "actions"> & {
  review: Review;
  rows: AuditRow[];
  otherChanges: Changes["others"];
  blockers: ReturnType<typeof signOffBlockers>;
  /** Whether this member may decide on a sentence: not on a stale one, nor over a rejection that binds them. */
  mayDecide: (row: AuditRow) => boolean;
  todo: Map<string, QueueReason>;
  /** What is to do, and what has been done since the page was opened, worst first. */
  queue: AuditRow[];
  selected: AuditRow | undefined;
  /** The address names a sentence that this revision does not have. */
  linkIsDead: boolean;
  saving: boolean;
  /** By the id of the sentence that the action was about; under "" for the article as a whole. */
  failures: Record<string, string>;
  select: (sentenceId: string | null) => void;
  step: (list: AuditRow[], by: 1 | -1) => void;
  decide: (choice: Choice | null) => void;
  /** Unlike `useAction`, it drops no call while another is on its way: a reviewer types faster than that. */
  send: <Value>(action: () => Promise<Outcome<Value>>, onDone?: (value: Value) => void) => void;
  sendForArticle: (action: () => Promise<Outcome>) => void;
};

const NO_ANSWER = "That was not saved: the server did not answer. Check the connection, then try again.";

export function useDesk({ path, revision, member, audit, binding, linkedId, actions }: DeskInput): DeskState {
  const [review, assume] = useOptimistic(audit.review, (before, { choice, ...decided }: Decided): Review => {
    const { [decided.sentenceId]: _, ...decisions } = before.decisions;
    const stamp = { name: member.name, memberId: member.id, at: Date.now(), revision, bulk: false, carried: null };
    return {
      ...before,
      decisions: choice ? { ...decisions, [decided.sentenceId]: { ...decided, ...stamp, choice } } : decisions,
    };
  });
  const rows = auditRows({ ...audit, review });
  const todo = reviewQueue(rows, review, member.id);
  const [done, setDone] = useState<string[]>([]);
  const queue = worstFirst(rows).filter(({ sentence }) => todo.has(sentence.id) || done.includes(sentence.id));

  const rejected = rows.find(({ decision }) => decision?.choice === "rejected");
  const first = (review.state === "returned" && rejected) || queue[0];
  const [selectedId, select] = useState(linkedId ?? first?.sentence.id ?? null);
  const selected = rows.find(({ sentence }) => sentence.id === selectedId);
  const [saving, startTransition] = useTransition();
  const [failures, setFailures] = useState<DeskState["failures"]>({});

  const shownId = selected?.sentence.id;
  useEffect(() => {
    if (shownId) revealSentence(shownId);
  }, [shownId]);
  // After every render, since each saved action makes the router put its own address back. Passing the router's
  // state keeps it from taking this for a navigation, which would abandon the actions on their way.
  useEffect(() => {
    const search = shownId ? `?sentence=${shownId}` : "";
    if (location.search !== search && location.pathname === path)
      history.replaceState(history.state, "", `${location.pathname}${search}`);
  });
  useEffect(() => {
    if (!saving) return;
    const hold = (event: Event) => event.preventDefault();
    window.addEventListener("beforeunload", hold);
    return () => window.removeEventListener("beforeunload", hold);
  }, [saving]);

  function sendAbout<Value>(
    subject: string,
    action: () => Promise<Outcome<Value>>,
    onDone?: (value: Value) => void,
  ): void {
    const setError = (message: string) => setFailures((before) => ({ ...before, [subject]: message }));
    // A failure stays until its own sentence is tried again, unless that sentence is gone.
    const stays = (id: string) => id !== subject && rows.some(({ sentence }) => sentence.id === id);
    setFailures((before) => Object.fromEntries(Object.entries(before).filter(([id]) => stays(id))));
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
  }
  const send: DeskState["send"] = (action, onDone) => sendAbout(shownId ?? "", action, onDone);

  const mayDecide = ({ standing, decision }: AuditRow) =>
    standing !== "stale" && !(decision?.choice === "rejected" && binding.includes(decision.memberId));

  function step(list: AuditRow[], by: 1 | -1): void {
    const at = selected ? list.indexOf(selected) : -1;
    const next = at < 0 ? list.at(by > 0 ? 0 : -1) : list.at((at + by) % list.length);
    if (next) select(next.sentence.id);
  }

  function decide(choice: Choice | null): void {
    if (!selected) return;
    const decided = { sentenceId: selected.sentence.id, choice, seen: selected.toSee };
    send(() => {
      assume(decided);
      return actions.decide({ ...decided, readUntil: lastWordOn(audit.review, decided.sentenceId, member.name) });
    });
    setDone([...done, decided.sentenceId]);
    // A rejection stays in view, since a note or a mend is likely to follow.
    if (choice !== "accepted") return;
    const at = queue.indexOf(selected);
    const ahead = [...queue.slice(at + 1), ...queue.slice(0, Math.max(at, 0))];
    const served = (row: AuditRow) => todo.get(row.sentence.id) === "spot-check" && row.section === selected.section;
    const waits = (row: AuditRow) => row.standing === "rejected" && !(mayDecide(row) && isAnswered(row, review));
    const next = ahead.find((row) => todo.has(row.sentence.id) && !waits(row) && !served(row));
    select(next?.sentence.id ?? null);
  }

  const [openedWith] = useState({ linkedId, revision });
  const linkIsDead =
    selectedId !== null && selectedId === openedWith.linkedId && revision === openedWith.revision && !selected;
  return {
    path,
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
    failures,
    otherChanges: audit.changes.others,
    blockers: signOffBlockers(rows, review, member.id),
    mayDecide,
    sendForArticle: (action) => sendAbout("", action),
    select,
    step,
    decide,
    send,
  };
}
