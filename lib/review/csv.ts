import Papa from "papaparse";
import type { Article } from "#lib/domain/article/article";
import { citationNumbers } from "#lib/domain/article/body";
import { placeOf } from "#lib/domain/article/cited-sources";
import { citedTrails, type Trail } from "#lib/domain/article/trail";
import { type AuditRow, auditRows } from "#lib/domain/review/audit-rows";
import { type Comment, notesOn, type SignOff } from "#lib/domain/review/review";
import { sectionName } from "#lib/domain/review/sign-off";
import { loadAudit } from "./reviews";

const FORMULA = /^[\s\p{Cc}\p{Cf}]*[=+\-@＝＋－＠]/u;
// A spreadsheet that expects another separator starts a cell after a semicolon, a tab or a line break.
const INNER_FORMULA = /([;\t\r\n][ "]*)(?=[=+\-@＝＋－＠])/g;

/** An apostrophe makes a spreadsheet take the cell as text. */
export function asText(cell: string): string {
  return `${FORMULA.test(cell) ? "'" : ""}${cell.replace(INNER_FORMULA, "$1'")}`;
}

const time = (at: number | undefined) => (at === undefined ? "" : new Date(at).toISOString());

function signOffText(signOff: SignOff | null): string {
  if (!signOff) return "Not signed.";
  const signed = `${signOff.name} signed revision ${signOff.revision} on ${time(signOff.at)}`;
  return signOff.outOfDate ? `Out of date: ${signed}, but ${signOff.outOfDate}.` : `${signed}.`;
}

type Line = { row: AuditRow; place: number; comments: Comment[]; trail?: Trail; citation?: number };

const commentText = ({ name, text, suggestion }: Comment) =>
  [`${name}:`, text, suggestion && `Suggested: ${suggestion.map((sentence) => sentence.text).join(" ")}`]
    .filter(Boolean)
    .join(" ");

const COLUMNS: Record<string, (line: Line) => string | number | null | undefined> = {
  Number: ({ place }) => place,
  Section: ({ row }) => sectionName(row.section),
  Sentence: ({ row }) => row.sentence.text,
  Verdict: ({ row }) => row.finding?.verdict ?? "unchecked",
  Reason: ({ row }) => row.finding?.reason,
  "Lost scope": ({ row }) => row.finding?.lostScope,
  Conflicts: ({ row }) =>
    row.finding?.others
      .flatMap(({ kind, title, quote }) => (kind === "conflict" ? [`${title}: ${quote}`] : []))
      .join("\n"),
  Standing: ({ row }) => row.standing,
  Decision: ({ row }) => row.decision && `${row.decision.choice}${row.decision.bulk ? " in bulk" : ""}`,
  "Decided by": ({ row }) => row.decision?.name,
  "Decided at": ({ row }) => time(row.decision?.at),
  Comments: ({ comments }) => comments.map(commentText).join("\n"),
  Citation: ({ citation }) => citation,
  Fact: ({ trail }) => trail?.fact.statement,
  Quote: ({ trail }) => trail?.fact.quote,
  "Source now": ({ row, trail }) => {
    const stale = row.stale.find(({ factId }) => factId === trail?.fact.id);
    return stale && [stale.kind, stale.newQuote].filter(Boolean).join(": ");
  },
  Document: ({ trail }) => trail?.passage.document.title,
  Origin: ({ trail }) => trail?.passage.document.origin,
  Version: ({ trail }) => trail?.passage.document.version,
  Place: ({ trail }) => trail && placeOf(trail.passage),
  Question: ({ trail }) => trail?.question.text,
  Persona: ({ trail }) => trail?.persona.name,
  "Sentence id": ({ row }) => row.sentence.id,
};

/** A line for each citation of each sentence, and one for a sentence that has none. */
export async function auditCsv(article: Article): Promise<string> {
  const audit = await loadAudit(article);
  const trails = citedTrails(article);
  const numbers = citationNumbers(article.sections);
  const valid = audit.signOff?.outOfDate ? null : audit.signOff;
  const common = {
    Article: article.title,
    Revision: article.number,
    "Signed by": valid?.name,
    "Signed at": time(valid?.at),
    "Sign-off": signOffText(audit.signOff),
  };

  const lines = auditRows(audit).flatMap((row, index): Line[] => {
    const { id, factIds } = row.sentence;
    const line = {
      row,
      place: index + 1,
      comments: notesOn(audit.review, id),
    };
    const cited = factIds.map((factId) => ({ ...line, trail: trails[factId], citation: numbers.get(factId) }));
    return cited.length > 0 ? cited : [line];
  });
  const data = lines.map((line) =>
    [...Object.values(COLUMNS).map((value) => value(line)), ...Object.values(common)].map((cell) =>
      asText(String(cell ?? "")),
    ),
  );
  // Without the byte-order mark, Excel reads UTF-8 as the system's code page.
  return `\uFEFF${Papa.unparse({ fields: [...Object.keys(COLUMNS), ...Object.keys(common)], data }, { quotes: true })}\r\n`;
}
