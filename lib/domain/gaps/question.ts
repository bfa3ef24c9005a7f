import { contentId } from "#lib/domain/ids";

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
  dismissed: boolean;
};

export type QuestionList = { id: string; name: string; author: string; createdAt: number; questions: number };
