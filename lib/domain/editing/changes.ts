import { diffArrays } from "diff";

export type Change = "same" | "added" | "removed";
export type ChangedText = { change: Change; text: string };

/** A changed paragraph, item or row with the heading that it stands under. */
export type ChangedLine = { heading: string | null; pieces: ChangedText[] };

// A citation is one token; Chinese and Japanese are compared by character.
const TOKEN =
  /\[@[^\s[\]]+\]|[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]|[\p{L}\p{M}\p{N}]+?(?=[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]|[^\p{L}\p{M}\p{N}]|$)|./gsu;

/** Past this many differences a comparison is slow, and tells a reader no more than "replaced". */
const MOST_DIFFERENCES = 600;

function compare(before: string[], after: string[]): { change: Change; values: string[] }[] {
  const parts = diffArrays(before, after, { maxEditLength: MOST_DIFFERENCES }) ?? [
    { value: before, removed: true, added: false },
    { value: after, removed: false, added: true },
  ];
  return parts.map(({ value, added, removed }) => ({
    change: added ? "added" : removed ? "removed" : "same",
    values: value,
  }));
}

/** Changes with only spaces between them become one phrase taken out and one put in. */
function inPhrases(pieces: ChangedText[]): ChangedText[] {
  const phrases: ChangedText[] = [];
  let [removed, added] = ["", ""];
  const close = () => {
    phrases.push({ change: "removed", text: removed }, { change: "added", text: added });
    [removed, added] = ["", ""];
  };
  for (const [index, { change, text }] of pieces.entries()) {
    const between = !text.trim() && index > 0 && index < pieces.length - 1;
    if (change === "same" && !between) {
      close();
      phrases.push({ change, text });
      continue;
    }
    if (change !== "added") removed += text;
    if (change !== "removed") added += text;
  }
  close();
  return phrases.filter(({ text }) => text);
}

/** Null if the two have too little in common to be read as one line that was changed. */
function changedWords(before: string, after: string): ChangedText[] | null {
  const pieces = compare(before.match(TOKEN) ?? [], after.match(TOKEN) ?? []).map(({ change, values }) => ({
    change,
    text: values.join(""),
  }));
  const kept = pieces.reduce((sum, { change, text }) => sum + (change === "same" ? text.trim().length : 0), 0);
  return kept >= 0.4 * Math.min(before.length, after.length) ? inPhrases(pieces) : null;
}

const whole =
  (change: Change) =>
  (text: string): ChangedText[] => [{ change, text }];

function replaced(removed: string[], added: string[]): ChangedText[][] {
  const lines: ChangedText[][] = [];
  let rest = added;
  for (const old of removed) {
    const candidates = rest.slice(0, 3).map((line) => changedWords(old, line));
    const match = candidates.findIndex(Boolean);
    lines.push(...rest.slice(0, Math.max(match, 0)).map(whole("added")), candidates[match] ?? whole("removed")(old));
    rest = rest.slice(match + 1);
  }
  return [...lines, ...rest.map(whole("added"))];
}

/** What differs between two texts of the editor, citations and markup included. */
export function changedLines(before: string, after: string): ChangedLine[] {
  const linesOf = (markdown: string) => markdown.split("\n").filter((line) => line.trim() !== "");
  const parts = compare(linesOf(before), linesOf(after));
  let heading: string | null = null;
  return parts.flatMap(({ change, values }, index) => {
    const under = heading;
    const last = values.findLast((line) => /^#{2,3} /.test(line));
    if (last && change !== "removed") heading = last.replace(/^#+ /, "");
    if (change === "same" || (change === "removed" && parts[index + 1]?.change === "added")) return [];
    const previous = parts[index - 1];
    const removed = change === "removed" ? values : previous?.change === "removed" ? previous.values : [];
    return replaced(removed, change === "added" ? values : []).map((pieces) => ({ heading: under, pieces }));
  });
}
