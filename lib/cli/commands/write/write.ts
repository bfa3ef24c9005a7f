import { type Command, InvalidArgumentError, Option } from "commander";
import { loadArticle } from "#db/articles/articles";
import { createLeasedRun } from "#db/runs/runs";
import { carryOut } from "#lib/cli/carry-out";
import { NOT_COVERED } from "#lib/cli/exit-status";
import { Problem } from "#lib/domain/problem";
import { pageKindSchema, writerKindSchema } from "#lib/domain/run/brief";
import { requestedBrief } from "#lib/engine/requested-brief";
import { articleJson } from "#lib/export/json";
import { numberedMarkdown } from "#lib/export/markdown";

function number(value: string): number {
  if (value.trim() === "" || !Number.isFinite(Number(value))) throw new InvalidArgumentError("It must be a number.");
  return Number(value);
}
const repeated = (value: string, earlier: string[] = []) => [...earlier, value];

export function define(command: Command): void {
  command
    .description("Research a topic and print the cited article")
    .argument("<topic>")
    .option("--collection <name>", 'a collection to search; may be repeated (default: "default")', repeated)
    .option("--wikipedia", "search Wikipedia too")
    .option("--web", "search the web too, through the service in the settings")
    .option("--allow-domain <domain>", "take web pages only from here; may be repeated", repeated)
    .option("--deny-domain <domain>", "take no web pages from here; may be repeated", repeated)
    .option("--perspectives <n>", "personas besides the basic fact writer", number, 3)
    .option("--turns <n>", "questions a persona", number, 3)
    .option("--top-k <n>", "passages a query", number, 3)
    .option("--words <n>", "the length; the article stays within 1.2 times this", number, 1000)
    .option("--language <code>", "the language to write in (model writer only)")
    .option("--purpose <text>", "who reads it, and what for")
    .option("--applies-to <text>", "the product or plan that it is about")
    .addOption(new Option("--kind <kind>", "the kind of page").choices(pageKindSchema.options).default("help"))
    .option("--spending-cap <dollars>", "pause before a call could pass this", number)
    .addOption(
      new Option("--writer <writer>", "default: model once one is configured").choices(writerKindSchema.options),
    )
    .addOption(new Option("--format <format>").choices(["md", "json"]).default("md"))
    .action(async (topic: string, { format, allowDomain, denyDomain, ...options }: Record<string, unknown>) => {
      const brief = await requestedBrief({ ...options, topic, allowDomains: allowDomain, denyDomains: denyDomain });
      if (brief.writer === "quoting" && brief.language)
        console.error("The quoting writer keeps the sources' own language.");
      const leased = await createLeasedRun({ task: { kind: "article" }, brief, author: "Command line" });
      const run = await carryOut(leased.id, leased);

      if (run.status === "no-evidence") {
        console.error(run.message);
        process.exitCode = NOT_COVERED;
      } else if (run.status === "done") {
        console.log(
          format === "json"
            ? JSON.stringify(await articleJson(run.articleId), null, 2)
            : numberedMarkdown(await loadArticle(run.articleId)).trimEnd(),
        );
        console.error(`Stored as article ${run.articleId}.`);
      } else {
        const resume =
          run.status === "cancelled"
            ? ""
            : ` ${run.message}\nThe work so far is kept: resume it in the app, at /runs/${run.id}.`;
        throw new Problem("unavailable", `The run is ${run.status}.${resume}`);
      }
    });
}
