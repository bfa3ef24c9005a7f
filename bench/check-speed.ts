// Checking and embedding, beside a release whose checkout has its dependencies installed:
// npm run bench -- check-speed [RELEASE] [--sentences 600] [--passages 5000] [--rounds 1] [--claims FILE.jsonl]
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { writeFiles } from "#e2e/fakes/files";
import { jsonLines } from "./command";
import { handbookSentences, SAMPLE } from "./handbook-sentences";
import { claimPairs } from "./speed/claim-pairs";
import { CHECKOUT, type Measured, measure, shown, sum } from "./speed/measure";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    sentences: { type: "string", default: "600" },
    passages: { type: "string", default: "5000" },
    rounds: { type: "string", default: "1" },
    claims: { type: "string" },
  },
});
const checkouts = [...positionals.map((path) => resolve(path)), CHECKOUT];
const scratch = mkdtempSync(join(tmpdir(), "stormdesk-bench-"));
const freshData = () => ({ STORMDESK_DATA: mkdtempSync(join(scratch, "data-")) });

/** Each checkout in turn, round after round, so that a busy spell of the machine hits them alike. */
async function compare(count: number, run: (checkout: string) => Promise<Measured>): Promise<void> {
  const runs = checkouts.map((): Measured[] => []);
  for (let round = 0; round < Number(values.rounds); round++)
    for (const [at, checkout] of checkouts.entries()) {
      const measured = await run(checkout);
      runs[at]?.push(measured);
      const name = checkout === CHECKOUT ? "This checkout" : checkout;
      console.log(`  ${name}: ${shown(measured)}; ${(count / measured.seconds).toFixed(1)} a second`);
    }
  const [release = [], ours] = [runs[0], runs.at(-1) ?? []];
  const ratio = (part: "seconds" | "cpu") =>
    (sum(release.map((one) => one[part])) / sum(ours.map((one) => one[part]))).toFixed(2);
  if (release !== ours) console.log(`  ${ratio("seconds")} times as fast; by CPU time, ${ratio("cpu")}`);
}

async function checking(count: number): Promise<void> {
  const check = async (checkout: string, claims: object[]) => {
    const file = join(scratch, "claims.jsonl");
    writeFileSync(file, claims.map((claim) => JSON.stringify(claim)).join("\n"));
    const measured = await measure(checkout, ["bin/stormdesk.mjs", "check", file], freshData());
    const results = jsonLines<{ verdict: string; reason: string }>(measured.stdout);
    const skipped = results.filter(({ verdict }) => verdict === "unchecked");
    // A release leaves the odd sentence unchecked that it takes for another language.
    if (skipped.length > results.length / 20) throw new Error(skipped[0]?.reason);
    return measured;
  };
  // Downloads and prepares the models, the large one too.
  for (const checkout of checkouts) await check(checkout, [{ id: 0, claim: "It is dry.", evidence: "It rains." }]);
  const pairs = await claimPairs(count, values.claims);
  console.log(`Checking ${pairs.length} sentences, start-up included`);
  await compare(pairs.length, (checkout) => check(checkout, pairs));
}

const EMBED = `
  const { embedded, warning } = await (await import("#lib/search/embed-pending")).embedPending();
  if (warning) throw new Error(warning);
  console.log(embedded);`;

async function embedding(count: number): Promise<void> {
  const sentences = (await handbookSentences(SAMPLE)).evidence.map(({ fact }) => fact.quote);
  // Of two to seven sentences, which every release takes as one passage, and for English.
  const pages = Array.from({ length: count }, (_, page) => {
    const text = Array.from({ length: 2 + (page % 6) }, (_, at) => sentences[(7 * page + at) % sentences.length]);
    return [`${page}.md`, `# Page ${page}\n\nThis is what we have on it. ${text.join(" ")}`];
  });
  const folder = join(scratch, "pages");
  writeFiles(folder, Object.fromEntries(pages));
  console.log(`Embedding ${count} passages, start-up included`);
  await compare(count, async (checkout) => {
    const data = freshData();
    const withoutModels = { ...data, STORMDESK_MODELS: join(scratch, "none"), HF_HUB_OFFLINE: "1" };
    await measure(checkout, ["bin/stormdesk.mjs", "add", folder], withoutModels);
    const measured = await measure(checkout, ["--import", "tsx/esm", "--input-type=module", "-e", EMBED], data);
    if (Number(measured.stdout) !== count) throw new Error(`${checkout} embedded ${measured.stdout.trim()} passages.`);
    return measured;
  });
}

try {
  if (Number(values.sentences)) await checking(Number(values.sentences));
  if (Number(values.passages)) await embedding(Number(values.passages));
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
