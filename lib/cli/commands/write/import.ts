import { readFile, stat } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { type Command, Option } from "commander";
import { loadArticle } from "#db/articles/articles";
import { progressLine } from "#lib/cli/progress-line";
import { COMMAND_LINE } from "#lib/domain/accounts/access";
import { checkImportSize, STORM_FILES } from "#lib/domain/article/storm-files";
import { messageOf, Problem } from "#lib/domain/problem";
import { articleJson } from "#lib/export/json";
import { numberedMarkdown } from "#lib/export/markdown";
import { importStorm } from "#lib/operations/articles";
import { checkArticle } from "#lib/review/check-article";

async function readFolder(folder: string): Promise<Map<string, Uint8Array<ArrayBuffer>>> {
  if (!(await stat(folder).catch(() => null))?.isDirectory()) {
    throw new Problem("not-found", `${folder} is not a folder. Name the one that knowledge-storm wrote for a topic.`);
  }
  const files = new Map<string, Uint8Array<ArrayBuffer>>();
  for (const name of Object.values(STORM_FILES)) {
    const found = await stat(join(folder, name)).catch(() => null);
    if (!found?.isFile()) continue;
    checkImportSize(name, found.size);
    const bytes = await readFile(join(folder, name)).catch((error) => {
      throw new Problem("unreadable", `Could not read ${name}: ${messageOf(error)}`);
    });
    files.set(name, bytes);
  }
  return files;
}

export function define(command: Command): void {
  command
    .description("Store an output folder of Stanford's knowledge-storm as an article to audit, and print it")
    .argument("<folder>")
    .addOption(new Option("--format <format>").choices(["md", "json"]).default("md"))
    .action(async (path: string, { format }: { format: "md" | "json" }) => {
      const files = await readFolder(path);
      const { articleId, warnings } = await importStorm(COMMAND_LINE, { folder: basename(resolve(path)), files });
      for (const warning of warnings) console.error(warning);
      console.error(`Stored as article ${articleId}.`);
      const progress = progressLine();
      await checkArticle(articleId, { onNote: progress.show });
      progress.clear();
      console.log(
        format === "json"
          ? JSON.stringify(await articleJson(articleId), null, 2)
          : numberedMarkdown(await loadArticle(articleId)).trimEnd(),
      );
    });
}
