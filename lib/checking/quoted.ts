import { sentencesOf } from "#lib/domain/checking/clauses";

/** Spacing, quotation marks, a first capital and a closing stop may differ. No word may. */
function wording(text: string): string {
  const plain = text
    .normalize("NFKC")
    .replace(/[‘’]/g, "'")
    .replace(/[“”„]/g, '"')
    .replace(/\s+/g, " ")
    .trim()
    .replace(/ ?[.:;,。]$/, "");
  return plain.charAt(0).toLowerCase() + plain.slice(1);
}

const rowValues = (line: string): string =>
  line
    .split(" | ")
    .map((cell) => cell.replace(/^.*?: /, ""))
    .join(" | ");

export const sameWording = (one: string, other: string): boolean => wording(one) === wording(other);

/** Whether a claim is one or more whole sentences of the evidence, or the values of one of its table rows. */
export function isQuoted(claim: string, evidence: string): boolean {
  const said = wording(claim);
  if (!said) return false;
  if (said === wording(evidence)) return true;
  if (evidence.split("\n").some((line) => line.includes(" | ") && wording(rowValues(line)) === said)) return true;
  const sentences = sentencesOf(evidence);
  const count = sentencesOf(claim).length;
  return sentences.some((_, first) => wording(sentences.slice(first, first + count).join(" ")) === said);
}
