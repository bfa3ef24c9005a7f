import { writeFile } from "node:fs/promises";
import { type Command, Option } from "commander";
import { sayLooseEnds } from "#lib/cli/say-loose-ends";
import { COMMAND_LINE } from "#lib/domain/accounts/access";
import { revisionNumberSchema } from "#lib/domain/article/article";
import { messageOf, Problem, parseInput } from "#lib/domain/problem";
import { type ExportOptions, referenceStyleSchema } from "#lib/export/cited-text";
import { type ExportFormat, exportFormatSchema } from "#lib/export/export-article";
import { file } from "#lib/operations/exports";

type Options = {
  format: ExportFormat;
  out?: string;
  revision?: string;
  citations: boolean;
  references: ExportOptions["references"];
};

async function run(articleId: string, { format, out, citations, references, ...options }: Options): Promise<void> {
  const revision = parseInput(revisionNumberSchema, options.revision);
  const { name, content } = await file(COMMAND_LINE, { articleId, format, revision, citations, references });
  if (!out && format === "docx" && process.stdout.isTTY) {
    throw new Problem("invalid", `A DOCX file cannot be shown in a terminal. Add --out ${name}`);
  }
  await sayLooseEnds(articleId, revision);
  if (!out) return void process.stdout.write(content);
  await writeFile(out, content).catch((error) => {
    throw new Problem("unavailable", `Could not write ${out}: ${messageOf(error)}`);
  });
}

export function define(command: Command): void {
  command
    .description("Print a stored article, or write it to a file")
    .argument("<article-id>", "the last part of the article's address")
    .addOption(new Option("--format <format>", "what to make").choices(exportFormatSchema.options).default("md"))
    .option("--out <file>", "write here instead of to standard output")
    .option("--revision <number>", "an earlier revision instead of the latest")
    .option("--no-citations", "a clean copy for a help centre (md, html and docx)")
    .addOption(
      new Option("--references <style>", "compact: one for each source section, without quotes")
        .choices(referenceStyleSchema.options)
        .default("full"),
    )
    .action(run);
}
