// A second verify, after ten sentences have changed, and a third, after a source has:
// npm run bench -- verify-again [FOLDER] [--sentences 5000] [--cited]
import { appendFileSync, cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { writeFiles } from "#e2e/fakes/files";
import type { Evidence } from "#lib/domain/run/research";
import { jsonLines } from "./command";
import { handbookSentences } from "./handbook-sentences";
import { CHECKOUT, type Measured, measure, shown } from "./speed/measure";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { sentences: { type: "string", default: "5000" }, cited: { type: "boolean" } },
});
const count = Number(values.sentences);
const [ON_A_PAGE, IN_A_SECTION, CHANGED] = [50, 5, 10];
/** They keep a sentence from being a quotation, which needs no model, and from being like another. */
const OPENINGS = ["In practice,", "Note that", "As things stand,", "Keep in mind that", "In short,", "Remember that"];

const scratch = mkdtempSync(join(tmpdir(), "stormdesk-bench-"));
const [sources, pages] = [join(scratch, "sources"), join(scratch, "pages")];
cpSync(positionals[0] ?? join(CHECKOUT, "docs"), sources, { recursive: true });
const isPlain = ({ fact }: Evidence) => /^[A-Z][a-z ][^<>[\]*_“”\n]{30,250}\.$/.test(fact.quote);
const evidence = (await handbookSentences(sources)).evidence.filter(isPlain);
if (evidence.length * OPENINGS.length < count)
  throw new Error(`The folder has only ${evidence.length} plain sentences.`);

function writePages(isChanged: (index: number) => boolean): void {
  const files: Record<string, string> = {};
  for (let first = 0; first < count; first += ON_A_PAGE) {
    let [body, notes] = ["", ""];
    for (let index = first; index < Math.min(count, first + ON_A_PAGE); index++) {
      const { passage, fact } = evidence[index % evidence.length] as Evidence;
      const opening = isChanged(index) ? "These days," : OPENINGS[Math.floor(index / evidence.length)];
      if (index === first) body += `# ${passage.document.title}`;
      if (index % IN_A_SECTION === 0) body += `\n\n## ${passage.headings.at(-1) ?? "Overview"}\n\n`;
      body += `${opening} ${fact.quote.charAt(0).toLowerCase()}${fact.quote.slice(1)}${values.cited ? `[^${index}]` : ""} `;
      if (values.cited) notes += `\n[^${index}]: (${passage.document.origin}): “${fact.quote}”`;
    }
    files[`${first}.md`] = `${body}\n${notes}\n`;
  }
  writeFiles(pages, files);
}

const stormdesk = (...args: string[]) =>
  measure(CHECKOUT, ["bin/stormdesk.mjs", ...args], { STORMDESK_DATA: join(scratch, "data") });

/** As a CI job does that keeps its data folder. Only the verify is timed. */
async function job(name: string, first?: Measured): Promise<Measured> {
  await stormdesk("add", sources, "--prune");
  const measured = await stormdesk("verify", pages, "--json");
  const sentences = jsonLines<{ verdict: string }>(measured.stdout);
  if (sentences.some(({ verdict }) => verdict === "unchecked")) throw new Error("A model could not be had.");
  const share = (part: "seconds" | "cpu") => `${((100 * measured[part]) / (first?.[part] ?? 0)).toFixed(1)}%`;
  const shares = first ? `; ${share("seconds")} of the first's time, ${share("cpu")} of its CPU` : "";
  console.log(`${name}, ${sentences.length} sentences: ${shown(measured)}${shares}`);
  return measured;
}

try {
  writePages(() => false);
  const first = await job("The first verify");
  writePages((index) => index % Math.ceil(count / CHANGED) === 0);
  await job(`After ${CHANGED} have changed`, first);
  appendFileSync(
    join(sources, evidence[0]?.passage.document.origin ?? ""),
    "\n\nThis page is reviewed every spring.\n",
  );
  await job("After a source has changed", first);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
