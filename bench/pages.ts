// Errors caught and false alarms of `verify` on labelled pages: npm run bench -- pages FOLDER [--only NAME] [--search]
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { z } from "zod";
import { wordingKey } from "#lib/domain/review/stale";
import { jsonLines, stormdesk } from "./command";

const sentenceSchema = z.object({
  text: z.string(),
  label: z.enum(["faithful", "flawed", "no-claim"]),
  flaw: z.string().optional(),
});
const pageSchema = z.object({
  file: z.string(),
  corpus: z.string(),
  language: z.string(),
  sentences: z.array(sentenceSchema),
});
type Line = { text: string; verdict: string; flagged: boolean; reason: string };
type Result = z.infer<typeof sentenceSchema> & { language: string; lines: Line[] };

const { values, positionals } = parseArgs({
  options: { only: { type: "string", default: "" }, search: { type: "boolean" } },
  allowPositionals: true,
});
const [folder = "."] = positionals;

function verified(file: string, collection: string): Line[] {
  const scratch = mkdtempSync(join(tmpdir(), "stormdesk-bench-"));
  try {
    const [page, copy] = [readFileSync(join(folder, "pages", file), "utf8"), join(scratch, basename(file))];
    writeFileSync(copy, values.search ? page.replace(/^\[\^[^\]]+\]:.*$|\[\^[^\]]+\]/gm, "") : page);
    const lines = jsonLines<Line>(stormdesk(["verify", copy, "--collection", collection, "--json"], [0, 1]).stdout);
    if (lines.length === 0) throw new Error(`verify gave no sentence of ${file}.`);
    return lines;
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

/** The lines that stand for a labelled sentence, which `verify` may have split or joined with a neighbour. */
function linesFor(text: string, lines: Line[]): Line[] {
  const key = wordingKey(text);
  const same = lines.filter((line) => wordingKey(line.text) === key);
  const holds = (whole: string, part: string) => ` ${whole} `.includes(` ${part} `);
  return same.length
    ? same
    : lines.filter(({ text: own }) => holds(key, wordingKey(own)) || holds(wordingKey(own), key));
}

const isFlagged = ({ lines }: Result) => lines.some(({ flagged }) => flagged);

function summary(results: Result[]): string {
  const share = (wanted: Result["label"]) => {
    const labelled = results.filter(({ label }) => label === wanted);
    return `${labelled.filter(isFlagged).length} of ${labelled.length}`;
  };
  return `errors caught ${share("flawed")}; false alarms ${share("faithful")} faithful and ${share("no-claim")} that claim nothing`;
}

const labels = z
  .object({ pages: z.array(pageSchema) })
  .parse(JSON.parse(readFileSync(join(folder, "pages", "labels.json"), "utf8")));
const pages = labels.pages.filter(({ file }) => file.includes(values.only));
for (const corpus of new Set(pages.map((page) => page.corpus)))
  stormdesk(["add", join(folder, "corpora", corpus), "--collection", corpus]);

const all: Result[] = [];
for (const { file, corpus, language, sentences } of pages) {
  const lines = verified(file, corpus);
  const results = sentences.map((sentence) => ({ ...sentence, language, lines: linesFor(sentence.text, lines) }));
  console.log(`${file}: ${summary(results)}`);
  for (const result of results) {
    const alarm = result.lines.find(({ flagged }) => flagged);
    if (result.lines.length === 0) console.log(`  not found: ${result.text}`);
    else if (result.label === "flawed" && !alarm) console.log(`  missed (${result.flaw}): ${result.text}`);
    else if (result.label !== "flawed" && alarm) console.log(`  false alarm: ${result.text} ${alarm.reason}`);
  }
  all.push(...results);
}
console.log();
for (const [language, results] of Map.groupBy(all, (result) => result.language))
  console.log(`${language}: ${summary(results)}`);
console.log(`All: ${summary(all)}`);
const unchecked = all.filter(({ lines }) => lines.some(({ verdict }) => verdict === "unchecked")).length;
if (unchecked) console.error(`${unchecked} sentences read “unchecked”: a model was missing, so these figures are off.`);
