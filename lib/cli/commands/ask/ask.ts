import { createInterface } from "node:readline";
import { type Command, Option } from "commander";
import { z } from "zod";
import { NOT_COVERED } from "#lib/cli/exit-status";
import { progressLine } from "#lib/cli/progress-line";
import { COMMAND_LINE } from "#lib/domain/accounts/access";
import { type Answer, askedSchema, type Quotation } from "#lib/domain/ask/answer";
import { parseInput } from "#lib/domain/problem";
import { type WriterKind, writerKindSchema } from "#lib/domain/run/brief";
import { collectionNamed } from "#lib/library/collection-named";
import { question } from "#lib/operations/ask";

type Options = { collection: string; writer: WriterKind; spendingCap?: number; json?: boolean };

const placeOf = ({ title, headings, origin }: Quotation) => `${[title, ...headings].join(" › ")} (${origin})`;

function answerLines({ sentences, disagreements }: Answer): string[] {
  const places = [...new Set(sentences.flatMap(({ evidence }) => evidence.map(placeOf)))];
  return [
    ...sentences.flatMap(({ text, scope, evidence }) => {
      const marks = new Set(evidence.map((quotation) => `[${places.indexOf(placeOf(quotation)) + 1}]`));
      return [...(scope ? [`${scope}:`] : []), ...`${text} ${[...marks].join("")}`.split("\n")];
    }),
    ...disagreements.flatMap(({ reason, evidence }) => [
      "",
      reason,
      ...evidence.map((quotation) => `- ${placeOf(quotation)}: “${quotation.quote}”`),
    ]),
    "",
    ...places.map((place, at) => `[${at + 1}] ${place}`),
  ];
}

function refusalLines({ nearest }: Answer): string[] {
  const sections = nearest.map((quotation) => `- ${placeOf(quotation)}`);
  return ["The sources do not say.", ...(sections.length ? ["", "The nearest sections:", ...sections] : [])];
}

/** Control characters from a source must not reach the terminal. */
const asText = (lines: string[]) => lines.map((line) => line.replace(/\p{Cc}+/gu, " ")).join("\n");

async function* questionsOnInput(): AsyncGenerator<string> {
  let number = 0;
  for await (const line of createInterface({ input: process.stdin, crlfDelay: Infinity })) {
    number++;
    if (line.trim()) yield parseInput(z.object({ line: askedSchema }), { line }, { line: `Line ${number}` }).line;
  }
}

export function define(command: Command): void {
  command
    .description("Answer a question from the library, or exit 3 if the sources do not say")
    .argument("<question>", "the question, or - to read a question a line from standard input")
    .option("--collection <name>", "the collection", "default")
    .addOption(
      new Option("--writer <writer>", "quote the sources, or have the language model word the answer")
        .choices(writerKindSchema.options)
        .default("quoting"),
    )
    .option("--spending-cap <dollars>", "make no call that could take one answer past this", Number)
    .option("--json", "print a line of JSON for each question")
    .action(async (asked: string, { json, ...options }: Options) => {
      await collectionNamed(options.collection);
      const many = asked === "-";
      const progress = progressLine();
      const warned = new Set<string>();
      for await (const text of many ? questionsOnInput() : [asked]) {
        const answer = await question(COMMAND_LINE, {
          ...options,
          question: text,
          onProgress: (line) => "note" in line && progress.show(line.note),
        }).finally(progress.clear);
        for (const warning of new Set(answer.warnings).difference(warned)) {
          warned.add(warning);
          console.error(warning);
        }
        const lines = answer.answered ? answerLines(answer) : refusalLines(answer);
        console.log(json ? JSON.stringify(answer) : asText(many ? [`> ${answer.question}`, ...lines, ""] : lines));
        if (!answer.answered && !many) process.exitCode = NOT_COVERED;
      }
    });
}
