// The checker's agreement with labelled claims, beside word overlap: npm run bench -- claims FOLDER [--only NAME] [--claims N]
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { z } from "zod";
import { jsonLines, stormdesk } from "./command";
import { mean } from "./statistics";

const rowSchema = z.object({
  id: z.string(),
  group: z.string(),
  claim: z.string(),
  evidence: z.string(),
  label: z.string(),
});
type Row = z.infer<typeof rowSchema>;

/** Each claim is its rows of evidence, and passes if any of them does. */
function balancedAccuracy(claims: Row[][], passes: (row: Row) => boolean): number {
  const recall = (supported: boolean) =>
    mean(
      claims
        .filter(([row]) => (row?.label === "supported") === supported)
        .map((rows) => Number(rows.some(passes) === supported)),
    );
  return 50 * (recall(true) + recall(false));
}

function checkerAccuracy(claims: Row[][]): number {
  const scratch = mkdtempSync(join(tmpdir(), "stormdesk-bench-"));
  try {
    const file = join(scratch, "claims.jsonl");
    const unlabelled = claims.flat().map(({ id, claim, evidence }) => JSON.stringify({ id, claim, evidence }));
    writeFileSync(file, unlabelled.join("\n"));
    const replies = jsonLines<{ id: string; verdict: string }>(stormdesk(["check", file]).stdout);
    const unchecked = replies.filter(({ verdict }) => verdict === "unchecked").length;
    if (unchecked) console.error(`${unchecked} of ${replies.length} rows read “unchecked”, and count as not passed.`);
    const passed = new Set(replies.filter(({ verdict }) => /^(?:supported|quoted)$/.test(verdict)).map(({ id }) => id));
    return balancedAccuracy(claims, ({ id }) => passed.has(id));
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

/** The threshold is chosen on the very claims that it is scored on, which flatters the baseline. */
function overlapAccuracy(claims: Row[][]): number {
  const words = (text: string) => new Set(text.toLowerCase().match(/[\p{L}\p{N}]+/gu));
  const overlap = ({ claim, evidence }: Row) => words(claim).intersection(words(evidence)).size / words(claim).size;
  const shares = new Map(claims.flat().map((row) => [row, overlap(row)]));
  const thresholds = [...new Set(shares.values())];
  return Math.max(...thresholds.map((least) => balancedAccuracy(claims, (row) => (shares.get(row) ?? 0) >= least)));
}

const { values, positionals } = parseArgs({
  options: { only: { type: "string", default: "" }, claims: { type: "string", default: "Infinity" } },
  allowPositionals: true,
});
const [folder = "."] = positionals;
for (const name of readdirSync(folder).filter((file) => file.endsWith(".jsonl") && file.includes(values.only))) {
  const { data: rows } = z.array(rowSchema).safeParse(jsonLines(readFileSync(join(folder, name), "utf8")));
  if (!rows) {
    console.error(`${name} is passed over: each line needs ${Object.keys(rowSchema.shape).join(", ")}.`);
    continue;
  }
  const all = [...Map.groupBy(rows, ({ group }) => group).values()];
  // Spread over the file, since its rows may be sorted by label.
  const stride = Math.max(1, Math.ceil(all.length / Number(values.claims)));
  const claims = all.filter((_, index) => index % stride === 0);
  const [checker, overlap] = [checkerAccuracy(claims), overlapAccuracy(claims)].map((score) => score.toFixed(1));
  console.log(`${name}: balanced accuracy ${checker} on ${claims.length} claims; word overlap ${overlap}`);
}
