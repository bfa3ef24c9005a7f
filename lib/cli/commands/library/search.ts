import { createInterface } from "node:readline";
import { type Command, Option } from "commander";
import { z } from "zod";
import { loadExpander } from "#db/search/expanders";
import { COMMAND_LINE } from "#lib/domain/accounts/access";
import { parseInput } from "#lib/domain/problem";
import { oneLine } from "#lib/domain/text/one-line";
import { collectionNamed } from "#lib/library/collection-named";
import { passages } from "#lib/operations/search";
import { commandLine } from "#lib/processes/command-line";
import { configuredCheckpoint } from "#lib/search/expansion/checkpoint";
import { SEARCH_MODES, type SearchMode } from "#lib/search/rank";
import { relevantHits } from "#lib/search/relevant-hits";
import { SEARCH_LIMITS, type SearchHit } from "#lib/search/search";
import { searchStatus } from "#lib/search/status";

const EXCERPT_LENGTH = 240;
const optionsSchema = z.object({ "--top-k": z.coerce.number().int().min(1).max(SEARCH_LIMITS.topK) });

function asJson(query: string, hits: SearchHit[]): string {
  return JSON.stringify({
    query,
    hits: hits.map(({ passage: { document, text }, score }) => ({
      origin: document.origin,
      title: document.title,
      text,
      score,
    })),
  });
}

function asText(hits: SearchHit[]): string {
  // Control characters from a source must not reach the terminal.
  const entries = hits.map(({ passage: { document, headings, text }, score }, at) => {
    const place = [...new Set([document.title, ...headings])].join(" › ");
    const excerpt = text.length > EXCERPT_LENGTH ? `${text.slice(0, EXCERPT_LENGTH)}…` : text;
    return `${at + 1}. ${oneLine(`${place} (${document.origin}, ${score.toFixed(2)})`)}\n   ${oneLine(excerpt)}`;
  });
  return entries.join("\n");
}

export function define(command: Command): void {
  command
    .description("Search a collection")
    .argument("<query>", "the query, or - to read a query a line from standard input")
    .option("--collection <name>", "the collection", "default")
    .option("--top-k <n>", "how many passages", "10")
    .addOption(
      new Option("--mode <mode>", "plain BM25, BM25 with query expansion, or the expert's ranking")
        .choices(SEARCH_MODES)
        .default("best"),
    )
    .option("--json", "print a line of JSON for each query")
    .action(async (asked: string, options: { collection: string; topK: string; mode: SearchMode; json?: boolean }) => {
      const topK = parseInput(optionsSchema, { "--top-k": options.topK })["--top-k"];
      const { id } = await collectionNamed(options.collection);
      const collectionIds = [id];
      const { message } = await searchStatus(collectionIds);
      if (message && options.mode === "best") console.error(message);
      if (options.mode === "expanded" && !configuredCheckpoint() && !(await loadExpander(id))?.policy) {
        console.error(`This collection has no expander, so this is plain BM25. Run: ${commandLine("train-expander")}`);
      }
      for await (const query of asked === "-"
        ? createInterface({ input: process.stdin, crlfDelay: Infinity })
        : [asked]) {
        const { json, mode } = options;
        // The other modes find only passages that share a word with the query or its expansion.
        const hits =
          json || mode !== "best"
            ? await passages(COMMAND_LINE, { collectionIds, query, topK, mode })
            : await relevantHits(collectionIds, query, topK);
        if (json) console.log(asJson(query, hits));
        else if (hits.length) console.log(asked === "-" ? `${query}\n${asText(hits)}\n` : asText(hits));
        else console.error(`Nothing found for “${query}”.`);
      }
    });
}
