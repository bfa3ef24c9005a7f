import type { Nodes } from "mdast";
import { type Article, evidenceOf } from "#lib/domain/article/article";
import { copiedSentences, lettersOf } from "#lib/domain/article/copied";
import { flagsOf } from "#lib/domain/checking/verdict";
import { type Audit, type AuditRow, auditRows, needsALook } from "#lib/domain/review/audit-rows";
import { notesOn } from "#lib/domain/review/review";
import { sectionsOf } from "../prose/parse-prose";
import { readTyped } from "./typed-markdown";

/** What the editor says beside a saved sentence. */
export type Mark = {
  sentenceId: string;
  kind: "stale" | "rejected" | "flagged" | "copied";
  reason: string;
  quotes: { label: string; text: string }[];
};

/** Why a sentence needs a look. */
export function reasonOf({ standing, finding }: AuditRow): string {
  if (standing === "stale") return "Its source has changed.";
  if (standing === "rejected") return "A reviewer rejected it.";
  return flagsOf(finding)
    .map(({ reason }) => reason)
    .join(" ");
}

/** One mark a sentence at most. One that waits for its verdict has none yet. */
export function marksOf(article: Article, audit: Audit): Mark[] {
  const rows = auditRows(audit);
  const evidence = evidenceOf(article.research);
  const doubted = rows.filter((row) => needsALook(row) && (row.finding || row.standing !== "flagged"));
  const marks = doubted.map((row): Mark => {
    const cited = row.sentence.factIds.flatMap((factId) => evidence.get(factId) ?? []);
    const changes = row.stale.flatMap(({ title, kind, oldQuote, newQuote, newScope }) => [
      { label: `${title} said`, text: oldQuote },
      kind === "context"
        ? { label: "It now stands under", text: newScope?.join(" › ") ?? "" }
        : { label: newQuote ? "It now says" : "It no longer says this", text: newQuote ?? "" },
    ]);
    const quotes = cited.map(({ fact, passage }) => ({ label: `${passage.document.title} says`, text: fact.quote }));
    const notes = notesOn(audit.review, row.sentence.id);
    const kind = row.standing === "stale" || row.standing === "rejected" ? row.standing : "flagged";
    return {
      sentenceId: row.sentence.id,
      kind,
      reason: reasonOf(row),
      quotes: [
        ...notes.map(({ name, text }) => ({ label: `${name} wrote`, text })),
        ...(changes.length ? changes : quotes),
      ],
    };
  });
  const copies = copiedSentences(article)
    .filter(({ sentence }) => !marks.some(({ sentenceId }) => sentenceId === sentence.id))
    .map(({ sentence, from }): Mark => {
      const reason = `Copied word for word from “${from.passage.document.title}”.`;
      return { sentenceId: sentence.id, kind: "copied", reason, quotes: [] };
    });
  return [...marks, ...copies];
}

type Letter = { letter: string; from: number; to: number };

/** The letters and digits that a reader sees, each with its place in the Markdown. */
function lettersIn(node: Nodes, markdown: string): Letter[] {
  if ("children" in node) return node.children.flatMap((child) => lettersIn(child, markdown));
  const shown = node.type === "image" ? (node.alt ?? "") : "value" in node && node.type !== "sign" ? node.value : "";
  const [start, end] = [node.position?.start.offset ?? 0, node.position?.end.offset ?? 0];
  const source = markdown.slice(start, end);
  let at = node.type === "code" ? source.indexOf("\n") : 0;
  return (shown.match(/[\p{L}\p{N}]/gu) ?? []).flatMap((character) => {
    // A letter that is written as an entity is not there to be found, and takes the place of the next.
    const found = source.indexOf(character, at);
    const from = found < 0 ? at : found;
    if (found >= 0) at = found + character.length;
    return lettersOf(character)
      .split("")
      .map((letter) => ({ letter, from: start + from, to: start + at }));
  });
}

/** Where each sentence stands in a text of the editor, by its id. A sentence that was changed has another id. */
export function sentencePlaces(markdown: string): Map<string, { from: number; to: number }> {
  const root = readTyped(markdown);
  const letters = lettersIn(root, markdown);
  const all = letters.map(({ letter }) => letter).join("");
  const places = new Map<string, { from: number; to: number }>();
  let at = 0;
  function pass(text: string, id?: string): void {
    const wanted = [...text].map(lettersOf).join("");
    const found = wanted ? all.indexOf(wanted, at) : -1;
    if (found < 0) return;
    at = found + wanted.length;
    if (id) places.set(id, { from: letters[found]?.from ?? 0, to: letters[at - 1]?.to ?? 0 });
  }
  for (const { heading, blocks } of sectionsOf(root)) {
    pass(heading ?? "");
    for (const { label = "", columns = [], sentences } of blocks) {
      pass(label + columns.join(""));
      for (const { id, text } of sentences) pass(text, id);
    }
  }
  return places;
}
