"use server";

import { refresh } from "next/cache";
import { withAccess } from "#app/access";
import type { Member } from "#lib/domain/accounts/access";
import type { Outcome } from "#lib/domain/problem";
import { queueTask } from "#lib/engine/queue";
import * as mend from "#lib/review/mend";
import * as reviews from "#lib/review/reviews";

/** Sends the page's new state with the answer. After a refusal too, whose cause is often someone else's change. */
function shown<Value>(work: (member: Member) => Promise<Value>): (member: Member) => Promise<Value> {
  return (member) => work(member).finally(refresh);
}

/** Whatever saves a revision has its new sentences checked. */
function checked<Value>(
  articleId: string,
  save: (member: Member) => Promise<Value>,
): (member: Member) => Promise<Value> {
  return shown(async (member) => {
    const saved = await save(member);
    await queueTask(articleId, { kind: "check" }, { author: member.name });
    return saved;
  });
}

const noteOf = (form: FormData) => String(form.get("note") ?? "");

export async function decide(articleId: string, decision: reviews.DecisionInput): Promise<Outcome> {
  return withAccess(
    "review",
    shown((member) => reviews.decide(articleId, member, decision)),
  );
}

export async function acceptSupported(articleId: string, revision: number): Promise<Outcome> {
  return withAccess(
    "review",
    shown((member) => reviews.acceptSupported(articleId, member, revision)),
  );
}

export async function comment(articleId: string, sentenceId: string, text: string): Promise<Outcome> {
  return withAccess(
    "review",
    shown((member) => reviews.addComment(articleId, member, { sentenceId, text })),
  );
}

export async function suggestWording(articleId: string, wording: mend.Wording): Promise<Outcome> {
  return withAccess(
    "review",
    shown((member) => mend.suggestWording(articleId, member, wording)),
  );
}

export async function reword(articleId: string, wording: mend.Wording): Promise<Outcome<string | null>> {
  return withAccess(
    "write",
    checked(articleId, (member) => mend.reword(articleId, member, wording)),
  );
}

export async function applySuggestion(articleId: string, commentId: string): Promise<Outcome<string | null>> {
  return withAccess(
    "write",
    checked(articleId, (member) => mend.applySuggestion(articleId, member, commentId)),
  );
}

export async function holdBack(articleId: string, sentenceId: string): Promise<Outcome<string | null>> {
  return withAccess(
    "write",
    checked(articleId, (member) => mend.holdBack(articleId, member, sentenceId)),
  );
}

export async function restore(articleId: string, index: number, text: string): Promise<Outcome<string | null>> {
  return withAccess(
    "write",
    checked(articleId, (member) => mend.restoreHeldBack(articleId, member, { index, text })),
  );
}

export async function sendForReview(articleId: string, revision: number, form: FormData): Promise<Outcome> {
  return withAccess(
    "write",
    shown((member) => reviews.sendForReview(articleId, member, revision, noteOf(form))),
  );
}

export async function returnForChanges(articleId: string, revision: number, form: FormData): Promise<Outcome> {
  return withAccess(
    "review",
    shown((member) => reviews.returnForChanges(articleId, member, revision, noteOf(form))),
  );
}

export async function signOff(articleId: string, revision: number): Promise<Outcome> {
  return withAccess(
    "review",
    shown((member) => reviews.signOff(articleId, member, revision)),
  );
}

export async function checkAgain(articleId: string): Promise<Outcome> {
  return withAccess("review", async ({ name }) => {
    await queueTask(articleId, { kind: "check" }, { author: name });
  });
}

export async function updateResearch(articleId: string): Promise<Outcome> {
  return withAccess(
    "write",
    shown(async ({ name }) => {
      await queueTask(articleId, { kind: "refresh" }, { author: name });
    }),
  );
}
