import { contentId } from "#lib/domain/ids";
import { Problem } from "#lib/domain/problem";
import { plural } from "#lib/domain/text/plural";

export const GAP_LIMITS = { megabytes: 50, questions: 5000 } as const;

/** The same for two spellings of a question that differ only in case, spaces and sentence punctuation. */
export function questionKey(text: string): string {
  const bare = text.normalize("NFKC").toLowerCase();
  return contentId(
    bare
      .replace(/['’]/g, "")
      .replace(/[\s.,;:!?¿¡。、"“”]+/g, " ")
      .trim(),
  );
}

export type CountedQuestion = { key: string; text: string; times: number };

/** A closed question is one that was open, and that the sources now answer. */
export type QuestionStatus = "unchecked" | "open" | "answered" | "closed";

/** A question that was put to a collection, by however many askers. */
export type AskedQuestion = CountedQuestion & {
  askedBy: { files: number; people: number; personas: number };
  status: QuestionStatus;
  /** Its latest answer or refusal. A persona's question has none until it is checked again. */
  answerId: string | null;
  checkedAt: number;
  /** Its answer cites a document that has since changed or gone. */
  outdated: boolean;
  /** A language model or a persona's expert refused it, which a quotation from the same sources does not overrule. */
  firmlyRefused: boolean;
  /** A language model answered it from sources that still stand. To ask again would cost money, or lose that answer. */
  firmlyAnswered: boolean;
  dismissed: boolean;
};

export type QuestionList = { id: string; name: string; author: string; createdAt: number; questions: number };

export function checkQuestionFileSize(bytes: number): void {
  if (bytes > GAP_LIMITS.megabytes * 2 ** 20)
    throw new Problem(
      "too-large",
      `A file of questions can have up to ${GAP_LIMITS.megabytes} MB. Export fewer columns, or a shorter period.`,
    );
}

/** What was read from a file: how many different questions, from which columns, and how many rows ask nothing. */
export type QuestionsRead = { questions: number; columns: string[]; skipped: number };
export type QuestionsPreview = QuestionsRead & { first: string[] };

export function describeReading({ questions, columns, skipped }: QuestionsRead): string {
  const from = columns.length ? `, from ${columns.map((name) => `“${name}”`).join(" and ")}` : "";
  const leftOut = skipped ? ` Left out: ${plural(skipped, "row")} without a customer’s question.` : "";
  return `${plural(questions, "different question")}${from}.${leftOut}`;
}
