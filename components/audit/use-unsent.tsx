import { useRef } from "react";
import { z } from "zod";
import { useKept } from "#components/kept/use-kept";
import type { Sentence } from "#lib/domain/article/body";

const unsentSchema = z.record(z.string(), z.object({ sentence: z.string(), note: z.string(), wording: z.string() }));
type Field = "note" | "wording";

export type Unsent = {
  /** By sentence id. Each has its sentence's words, since a colleague may change those before it is sent. */
  all: z.infer<typeof unsentSchema>;
  set: (sentence: Pick<Sentence, "id" | "text">, typed: Partial<Record<Field, string>>) => void;
  /** Forgets a text once it is saved, unless more has been typed meanwhile. */
  sent: (sentence: Sentence, field: Field, text: string) => void;
};

/** The notes and new wordings that are being typed on an article's sentences. */
export function useUnsent(articleId: string): Unsent {
  const [all, keep] = useKept(`notes:${articleId}`, unsentSchema, {});
  const latest = useRef(all);
  latest.current = all;

  const set: Unsent["set"] = ({ id, text }, typed) => {
    const { [id]: before, ...others } = latest.current;
    const entry = { note: "", wording: "", ...before, ...typed, sentence: text };
    latest.current = entry.note || entry.wording ? { ...others, [id]: entry } : others;
    keep(latest.current);
  };
  const sent: Unsent["sent"] = (sentence, field, text) => {
    if (latest.current[sentence.id]?.[field] === text) set(sentence, { [field]: "" });
  };
  return { all, set, sent };
}
