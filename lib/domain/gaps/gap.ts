import type { Quotation } from "#lib/domain/ask/answer";
import { BRIEF_LIMITS, type Brief } from "#lib/domain/run/brief";
import type { AskedQuestion } from "./question";

export type GapQuestion = Pick<AskedQuestion, "key" | "text" | "times" | "askedBy" | "answerId">;

/** Questions on one subject. `id` is the key of the most asked. */
export type Gap = {
  id: string;
  subject: string;
  times: number;
  questions: GapQuestion[];
  /** For an open gap, the sections that partly cover it. For a closed one, those that answer it. */
  sections: Quotation[];
};

export type GapReport = {
  /** Different questions. `outdated` ones were answered from a document that has since changed or gone. */
  counts: Record<"asked" | "answered" | "open" | "closed" | "unchecked" | "outdated" | "dismissed", number>;
  open: Gap[];
  closed: Gap[];
  answered: GapQuestion[];
  dismissed: GapQuestion[];
  /** Why open questions may have been refused wrongly, such as a model that was missing. */
  warnings: string[];
};

const READERS = "Readers who ask:";

/** What a new article's brief starts from, if it is to answer these questions. */
export function briefFor(subject: string, questions: string[]): Pick<Brief, "topic" | "purpose"> {
  const topic = subject.slice(0, BRIEF_LIMITS.topic).toWellFormed();
  const lines = questions.map((question) => `\n- ${question}`);
  let purpose = lines.length ? READERS : "";
  for (const line of lines) if (purpose.length + line.length <= BRIEF_LIMITS.note) purpose += line;
  return { topic, purpose };
}

/** The questions that `briefFor` put into a brief. */
export const questionsOfBrief = ({ purpose }: Pick<Brief, "purpose">): string[] =>
  purpose.startsWith(READERS) ? Array.from(purpose.matchAll(/^- (.+)/gm), ([, question = ""]) => question) : [];

export const sectionOf = ({ title, headings }: Quotation): string => [title, ...headings].join(" › ");
