import {
  type Chat,
  type ChatReply,
  type ChatRequest,
  estimateTokens,
  type Prompt,
  promptTokens,
} from "#lib/domain/models/chat";
import { isProblem, Problem } from "#lib/domain/problem";
import type { Complaint, Step } from "../writer";
import { defused, defusedLines, fenced } from "./fence";
import { tidy } from "./reply";

/** In characters. A note takes its room from the evidence. */
const LONGEST_NOTE = 1200;

export type Consultation<Composed extends Prompt, Result> = Omit<ChatRequest<Composed>, "reAsk"> & {
  /** Throws a `bad-reply` problem if there is nothing to be had from the reply. */
  read(reply: ChatReply<Composed>): Result;
  /** Earns a usable reply a re-ask. Whatever comes of that, the step succeeds. */
  complain?: Complaint<Result>;
  /** The re-ask shows the reply that drew the complaint, so that the model mends it instead of starting again. */
  mends?: boolean;
};

function tryReading<Result>(read: () => Result): { result: Result } | { fault: string } {
  try {
    return { result: read() };
  } catch (error) {
    if (isProblem(error, "bad-reply") || isProblem(error, "invalid")) return { fault: error.message };
    throw error;
  }
}

/** A model's own reply, with its labels but without any tag. */
const asDraft = (text: string) => fenced("draft", [defusedLines(text).replace(/⟦(F\d+)⟧/g, "[$1]")]);

/** One call, and one re-ask if its reply is unusable or draws a complaint. */
export async function consult<Composed extends Prompt, Result>(
  chat: Chat,
  step: Step,
  { read, complain, mends, ...request }: Consultation<Composed, Result>,
): Promise<Result> {
  const reply = await chat.send(step, { ...request, reAsk: false });
  const first = tryReading(() => read(reply));
  let fault = "fault" in first ? first.fault : "";
  if ("result" in first) {
    fault = (await complain?.(first.result)) ?? "";
    if (!fault) return first.result;
  }
  await reply.fault(fault);

  const note = `\n\nYour last reply could not be used. ${defused(tidy(fault, LONGEST_NOTE))} Reply again, in the form asked for.`;
  const mend = `\n\nYour last reply could not be used as it is.\n${asDraft(reply.text)}\n\n${defused(fault)}\nMend those from the facts, or leave out what no fact says. Change nothing else, and give the whole reply again.`;
  const isMendable = mends && "result" in first && !reply.cutOff && /F\d/.test(reply.text);
  const secondReply = await chat.send(step, {
    ...request,
    reAsk: true,
    // JSON is of no use unless it ends; prose that ran on is asked to be shorter instead.
    replyTokens: Math.round(request.replyTokens * (reply.cutOff && reply.prompt.schema ? 1.5 : 1)),
    temperature: request.temperature + 0.2,
    compose(room) {
      const whole = request.compose(room);
      // With fewer facts the labels would be other ones, and the draft's would point to the wrong facts.
      if (isMendable && whole.input === reply.prompt.input && promptTokens(whole) + estimateTokens(mend) <= room)
        return { ...whole, input: whole.input + mend };
      const prompt = request.compose(room - estimateTokens(note));
      return { ...prompt, input: prompt.input + note };
    },
  });
  const second = tryReading(() => read(secondReply));
  if ("result" in second) return second.result;
  await secondReply.fault(second.fault);
  if ("result" in first) return first.result;
  await chat.giveUp(step);
  throw new Problem("bad-reply", `The model's reply was unusable twice. ${second.fault}`);
}
