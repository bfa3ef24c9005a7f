import { askedSchema } from "#lib/domain/ask/answer";
import { type CountedQuestion, checkQuestionFileSize, GAP_LIMITS, questionKey } from "#lib/domain/gaps/question";
import { isProblem, Problem } from "#lib/domain/problem";
import { BRIEF_LIMITS } from "#lib/domain/run/brief";
import { parseRows } from "#lib/library/readers/csv";
import { decode } from "#lib/library/readers/decode";
import { questionsInMessage } from "./message";

/** `column` names the one that holds the questions. */
export type QuestionFile = { name: string; bytes: Uint8Array; column?: string };
/** `columns` are those that were read, and `skipped` counts the rows that ask nothing. */
export type FileQuestions = { questions: CountedQuestion[]; columns: string[]; skipped: number };
type Reading = { rows: { texts: string[]; times: number }[]; columns: string[] };

const HEADER_WITHIN = 20;
/** Each kind of column by its usual names, the likeliest first. */
const COLUMNS = {
  body: [
    /^(?:customer |user )?(?:questions?|fragen?|preguntas?)(?: text)?$/,
    /^(?:ticket |case |issue )?(?:description|beschreibung|descripción)(?: text)?$/,
    /^(?:(?:first|initial|customer|conversation|source) )?(?:message|comment|body|nachricht)(?: body| text)?$/,
    /^(?:search )?(?:query|term|text|content)$/,
  ],
  subject: [/^(?:ticket |case |conversation |source |email )?(?:subject|title|summary|betreff|objet|asunto)$/],
  author: [/(?:author|sender) (?:type|role)$/],
  times: [/^(?:count|times|times asked|searches)$/],
};
const STAFF = /^(?:admin|agent|bot|teammate|team|operator|system)$/i;

const nameOf = (cell: string) =>
  cell
    .replace(/[\s_.:-]+/g, " ")
    .trim()
    .toLowerCase();

const widthOf = (row: string[]) => row.filter((cell) => cell.trim()).length;

function columnIn(header: string[], names: RegExp[]): number {
  return names.map((name) => header.findIndex((cell) => name.test(nameOf(cell)))).find((at) => at >= 0) ?? -1;
}

function readLines(lines: string[]): Reading {
  const texts = lines.map((line) => line.trim().replace(/^(?:[-*•]|\d{1,4}[.)])\s+/, ""));
  const rows = texts.filter((text) => text && !/^#+ /.test(text)).map((text) => ({ texts: [text], times: 1 }));
  return { rows, columns: [] };
}

/** Whether it is one cell, or one sentence that was typed by hand and has been cut at its commas. */
const isTyped = (row: string[]) => widthOf(row) === 1 || row.slice(1).every((cell) => /^(?: \S|\d{3}\b)/.test(cell));
const wholeLine = (row: string[]) => row.filter((cell) => cell.trim()).join(",");

function readTable(text: string, column: string | undefined): Reading {
  const all = parseRows(text).filter((row) => row.some((cell) => cell.trim()));
  const bodyIn = (row: string[]) =>
    column ? row.findIndex((cell) => nameOf(cell) === nameOf(column)) : columnIn(row, COLUMNS.body);
  const subjectIn = (row: string[]) => (column ? -1 : columnIn(row, COLUMNS.subject));
  const top = all.slice(0, HEADER_WITHIN);
  const widest = Math.max(0, ...top.map(widthOf));
  // A title above the table may be a column's name too, such as "Questions".
  const named = top.filter((row) => bodyIn(row) >= 0 || subjectIn(row) >= 0);
  const isList = top.every(isTyped) && top.some((row) => widthOf(row) === 1);
  const header = named.find((row) => widthOf(row) * 2 > widest) ?? (isList ? named[0] : undefined);
  if (!header) {
    if (!column && (isList || !top.length)) return readLines(all.map(wholeLine));
    const names = (top.find((row) => widthOf(row) * 2 > widest) ?? []).filter(Boolean).slice(0, 60);
    const cause = column ? `It has no column “${column}”.` : "It is not clear which column holds the questions.";
    throw new Problem(
      "invalid",
      `${cause} Name one of these: ${names.map((name) => `“${name.slice(0, 40)}”`).join(", ")}.`,
    );
  }

  const [body, subject] = [bodyIn(header), subjectIn(header)];
  const [author, count] = [columnIn(header, COLUMNS.author), columnIn(header, COLUMNS.times)];
  const rows = all
    .slice(all.indexOf(header) + 1)
    // Exports that were pasted together repeat their header.
    .filter((row) => row.some((cell, at) => cell !== header[at]))
    .map((row) => (header.length === 1 ? [wholeLine(row)] : row))
    .map((row) => ({
      texts: STAFF.test(row[author]?.trim() ?? "") ? [] : questionsInMessage(row[subject] ?? "", row[body] ?? ""),
      times: Number(/^\d{1,9}/.exec(row[count]?.trim().replace(/[,.'’\s](?=\d{3})/g, "") ?? "")?.[0]) || 1,
    }));
  return { rows, columns: [subject, body].flatMap((at) => header[at]?.trim() ?? []) };
}

function read({ name, bytes, column }: QuestionFile): FileQuestions {
  if (/\.(?:xlsx?|ods|numbers|docx?|pdf|zip|jsonl?|xml)$/i.test(name))
    throw new Problem("unreadable", "Save it as CSV, or as text with a question a line.");
  const text = decode({ bytes });
  const { rows, columns } = column || /\.[ct]sv$/i.test(name) ? readTable(text, column) : readLines(text.split("\n"));

  const found = new Map<string, CountedQuestion>();
  let skipped = 0;
  for (const { texts, times } of rows) {
    const usable = texts.filter((one) => /\p{L}/u.test(one));
    if (!usable.length) skipped++;
    for (const one of usable) {
      const text = askedSchema.parse(one.slice(0, BRIEF_LIMITS.note).toWellFormed());
      const key = questionKey(text);
      const known = found.get(key) ?? { key, text, times: 0 };
      found.set(key, { ...known, times: known.times + times });
    }
    if (found.size > GAP_LIMITS.questions) {
      const most = GAP_LIMITS.questions.toLocaleString("en");
      throw new Problem(
        "too-large",
        `It has more than ${most} different questions. Export a shorter period, or split it.`,
      );
    }
  }
  if (!found.size) {
    const where = columns.length ? ` under ${columns.map((one) => `“${one}”`).join(" or ")}. Name another column` : "";
    throw new Problem("unreadable", `It has no questions${where}.`);
  }
  return { questions: [...found.values()], columns, skipped };
}

/** The different questions of a text file or a help desk's CSV export, each with how often it was asked. */
export function readQuestions(file: QuestionFile): FileQuestions {
  checkQuestionFileSize(file.bytes.length);
  try {
    return read(file);
  } catch (error) {
    throw isProblem(error) ? new Problem(error.code, `${file.name}: ${error.message}`) : error;
  }
}
