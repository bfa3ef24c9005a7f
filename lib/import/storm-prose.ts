import { claimsOf, mapSentences, type Section } from "#lib/domain/article/body";
import { parseProse } from "#lib/domain/prose/parse-prose";

// Code comes first, so that `a[0]` in it is passed over. "[1](…)" is a link.
const CITATION = /(```[^`]*```|`[^`\n]*`)|\[(\d{1,4}(?:\s?[,–-]\s?\d{1,4})*)\](?!\()/g;
const LONGEST_RANGE = 20;

function numbersIn(list: string): number[] {
  return list.split(",").flatMap((part) => {
    const [from = 0, to = from] = part.split(/[–-]/).map(Number);
    return to >= from && to - from < LONGEST_RANGE
      ? Array.from({ length: to - from + 1 }, (_, step) => from + step)
      : [from, to];
  });
}

/** Every line is a paragraph there, and "#" starts a section. */
function asMarkdown(text: string): string {
  let inCode = false;
  const lines = text.split("\n").map((line) => {
    if (line.trimStart().startsWith("```")) inCode = !inCode;
    if (inCode || line.trimStart().startsWith("|")) return line;
    return `${line.replace(/^#{1,5}(?= )/, "$&#")}\n`;
  });
  return lines.join("\n");
}

/** Reads an article of knowledge-storm's. In the result, a sentence's `factIds` are the numbers that it cites. */
export function readStormProse(text: string): Section[] {
  const marked = text.replace(/^# summary[ \t]*\n/i, "").replace(CITATION, (found, code, list) =>
    code
      ? found
      : numbersIn(list)
          .map((number) => `[@${number}]`)
          .join(""),
  );
  // No source vouches for an address that the model wrote, so a link becomes its words.
  return mapSentences(parseProse(asMarkdown(marked)), (sentence) => [
    { ...sentence, spans: sentence.spans.filter(({ kind }) => kind !== "link" && kind !== "image") },
  ]);
}

export type CitingSentence = { text: string; numbers: number[] };

export function citingSentences(sections: Section[]): CitingSentence[] {
  return claimsOf(sections)
    .map(({ sentence }) => ({ text: sentence.text, numbers: sentence.factIds.map(Number) }))
    .filter(({ numbers }) => numbers.length > 0);
}
