import Papa from "papaparse";
import { type Gap, sectionOf } from "#lib/domain/gaps/gap";
import { asText } from "#lib/review/csv";

/** A row a question, with an empty column for the expert's answer. */
export function expertList(gaps: Gap[]): string {
  const data = gaps.flatMap(({ subject, questions, sections }) =>
    questions.map(({ text, times }) =>
      [subject, text, "", String(times), sections.map(sectionOf).join("\n")].map(asText),
    ),
  );
  const fields = ["Subject", "Question", "Answer", "Times asked", "Partly covered by"];
  // Without the byte-order mark, Excel reads UTF-8 as the system's code page.
  return `\uFEFF${Papa.unparse({ fields, data }, { quotes: true })}\r\n`;
}
