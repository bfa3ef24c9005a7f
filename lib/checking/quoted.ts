import { sentencesOf } from "#lib/domain/checking/clauses";

/** Spacing, quotation marks, dashes, a first capital and a closing stop may differ. No word may. */
function wording(text: string): string {
  const plain = text
    .normalize("NFKC")
    .replace(/[‘’]/g, "'")
    .replace(/[“”„]/g, '"')
    .replace(/\s+/g, " ")
    .replace(/ ?— ?| – /g, "—")
    .trim()
    .replace(/ ?[.:;,。]$/, "");
  return plain.charAt(0).toLowerCase() + plain.slice(1);
}

const rowValues = (line: string): string =>
  line
    .split(" | ")
    .map((cell) => cell.replace(/^.*?: /, ""))
    .join(" | ");

/** A row's named cells in any order, without the empty ones. */
const cellsOf = (row: string): string[] =>
  row
    .split(" | ")
    .filter((cell) => !/^(?:[^:]*:)?\s*$/.test(cell))
    .map((cell) => wording(cell).toLowerCase())
    .sort();

/** Whether a claim is one or more whole sentences of the evidence, or one of its table rows. */
export function isQuoted(claim: string, evidence: string): boolean {
  const said = wording(claim);
  if (!said) return false;
  if (said === wording(evidence)) return true;
  const rows = claim.includes(" | ") ? evidence.split("\n") : [];
  if (rows.some((row) => wording(rowValues(row)) === said || String(cellsOf(row)) === String(cellsOf(claim))))
    return true;
  const sentences = sentencesOf(evidence);
  const count = sentencesOf(claim).length;
  return sentences.some((_, first) => wording(sentences.slice(first, first + count).join(" ")) === said);
}
