import fc from "fast-check";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { questionsInMessage } from "./message";
import { readQuestions } from "./read-questions";

const read = (name: string, text: string, column?: string) => readQuestions({ name, bytes: Buffer.from(text), column });
const counted = (...args: Parameters<typeof read>) =>
  read(...args).questions.map(({ text, times }) => `${times} ${text}`);

test.each([
  [
    "Help",
    "Hi team,\n\nWe love it. Can I pay by cheque? Can you help?\n\nThanks,\nSam\nHow did we do?",
    ["Can I pay by cheque?"],
  ],
  ["", "Hello, how are you? Is there a dark mode?", ["Is there a dark mode?"]],
  [
    "",
    "I want to move my domain to another registrar. Is that possible?",
    ["I want to move my domain to another registrar."],
  ],
  ["", "Our card expired. How do I update it?", ["Our card expired. How do I update it?"]],
  ["Static addresses", "How much is it?", ["Static addresses"]],
  ["", "We bought extra storage in May. Can we cancel it?", ["We bought extra storage in May. Can we cancel it?"]],
  ["", "1. Do you take PayPal?\n2. Where are my invoices?", ["Do you take PayPal?", "Where are my invoices?"]],
  [
    "",
    "<div>Hi,</div><p>Are Q&amp;A pages public?</p><blockquote>Did that fix the login?</blockquote>",
    ["Are Q&A pages public?"],
  ],
  ["Re: x", "Is SFTP supported?\n\nOn Monday, Support wrote:\n> Which plan do you have?", ["Is SFTP supported?"]],
  [
    "",
    "We have two offices and would like to know whether one invoice can be\nsplit between them?",
    ["We have two offices and would like to know whether one invoice can be split between them?"],
  ],
  [
    "Urgent",
    "We are a school. I need a signed contract for our records.",
    ["I need a signed contract for our records."],
  ],
  ["Fwd: [Ticket 12] Export stuck", "", ["Export stuck"]],
  ["", "Hallo zusammen,\nkann ich per Rechnung bezahlen?\nViele Grüße\nKim", ["Kann ich per Rechnung bezahlen?"]],
  ["", "可以用支付宝付款吗？", ["可以用支付宝付款吗？"]],
  ["Automatic reply: refund", "Who covers for me? Ask the front desk.", []],
  ["(no subject)", "Thanks, that worked!", []],
])("a ticket with the subject “%s” and the body %j asks %j", (subject, body, questions) => {
  expect(questionsInMessage(subject, body)).toEqual(questions);
});

test("a text file has a question a line, and spellings of one question count together", () => {
  const text =
    "# Billing\r\n- Can I pay, by card?\r\n\r\n2. can i pay by card\r\nIs C++ supported?\r\nIs C# supported?";
  expect(counted("q.txt", text)).toEqual(["2 Can I pay, by card?", "1 Is C++ supported?", "1 Is C# supported?"]);
});

test("an export is read by its columns' names, below a title, and without what staff wrote", () => {
  const csv =
    "Questions;;\nmessage_id;message_body;message_author_type\n1;Is there an API?;user\n2;Which plan are you on?;admin";
  expect(read("chats.csv", csv)).toMatchObject({
    questions: [{ text: "Is there an API?" }],
    columns: ["message_body"],
    skipped: 1,
  });
  expect(counted("search.csv", 'Search term,Count\nsso,"1,200"\ndark mode,3')).toEqual(["1200 sso", "3 dark mode"]);
  expect(counted("bare.csv", "Is there an API?\nIf I cancel, is my data kept?")).toEqual([
    "1 Is there an API?",
    "1 If I cancel, is my data kept?",
  ]);
});

test("in a file of one column, a comma does not cut a question short", () => {
  expect(
    counted("a.csv", "Question\nIf I cancel, is my data kept?\nIf I pay late, is there a fee?\nIs there an API?"),
  ).toEqual(["1 If I cancel, is my data kept?", "1 If I pay late, is there a fee?", "1 Is there an API?"]);
});

test("a column that cannot be told is asked for by name", () => {
  const csv = "Nr,Anliegen\n1,Gibt es eine API?";
  expect(() => read("a.csv", csv)).toThrow(
    "a.csv: It is not clear which column holds the questions. Name one of these: “Nr”, “Anliegen”.",
  );
  expect(() => read("a.csv", csv, "Text")).toThrow("no column “Text”");
  expect(counted("a.csv", csv, "anliegen")).toEqual(["1 Gibt es eine API?"]);
});

test("an empty file, a workbook and too many questions are refused with their cause", () => {
  expect(() => read("a.txt", "\n \n")).toThrow("has no questions");
  expect(() => read("a.xlsx", "PK")).toThrow("Save it as CSV");
  expect(() => read("a.txt", Array.from({ length: 5001 }, (_, n) => `Is ${n} free?`).join("\n"))).toThrow(
    "more than 5,000",
  );
});

test("whatever the other columns hold, and however it was saved, the question is found", () => {
  const saving = fc.record({
    delimiter: fc.constantFrom(",", ";", "\t"),
    newline: fc.constantFrom("\n", "\r\n"),
    quotes: fc.boolean(),
  });
  fc.assert(
    fc.property(
      fc.string(),
      saving,
      fc.constantFrom("utf8" as const, "utf16le" as const),
      (other, config, encoding) => {
        const csv = Papa.unparse(
          [
            ["Tags", "Description", "Id"],
            [other, "Hi,\nDo cafés get a discount?", "1"],
          ],
          config,
        );
        const { questions } = readQuestions({ name: "a.csv", bytes: Buffer.from(`\uFEFF${csv}`, encoding) });
        expect(questions.map(({ text }) => text)).toEqual(["Do cafés get a discount?"]);
      },
    ),
  );
});
