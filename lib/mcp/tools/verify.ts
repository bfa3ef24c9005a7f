import { z } from "zod";
import { Problem } from "#lib/domain/problem";
import { plural } from "#lib/domain/text/plural";
import { outcomeOf, worstFirst } from "#lib/gate/outcome";
import { pageFilesAt } from "#lib/gate/page-files";
import { pages } from "#lib/operations/verify";
import { sentenceJson } from "#lib/verify/report";
import { collectionField, tool } from "../tool";

/** Clients cut a long result short without saying where. */
const MOST_FLAGS = 50;
const PROGRESS_MS = 1000;

const flagSchema = z.object({
  file: z.string(),
  line: z.int(),
  text: z.string(),
  verdict: z.string().describe("contradicted: a source says otherwise. unsupported: no source covers it."),
  reason: z.string(),
  includedFrom: z
    .object({ path: z.string(), line: z.int().optional() })
    .optional()
    .describe("The file to edit, if the page includes the sentence"),
  evidence: z.array(z.object({ origin: z.string(), place: z.string().optional(), quote: z.string() })),
});

export const verify = tool({
  name: "verify",
  title: "Verify a page",
  description:
    "Checks each sentence of a page against the sources, and gives those that need a person, contradictions first. It changes nothing. A flag can be wrong, so read its evidence before you edit. If the call times out, call again: it goes on from the verdicts so far.",
  input: {
    text: z.string().optional().describe("The page itself"),
    name: z.string().default("page.md").describe("A file name for the text, whose ending tells its format"),
    path: z.string().optional().describe("A file or folder on this machine, in place of text. Best absolute."),
    collection: collectionField,
    contradictions: z.boolean().default(false).describe("Flag only what a source contradicts"),
  },
  localOnly: ["path"],
  output: {
    passed: z.boolean(),
    failure: z.string().optional().describe("Why it cannot pass, whatever is flagged"),
    sentences: z.int(),
    flagged: z.int(),
    dismissed: z.int(),
    flags: z.array(flagSchema).describe(`The worst ${MOST_FLAGS} at most`),
    unreadable: z.array(z.object({ file: z.string(), unreadable: z.string() })),
    warnings: z
      .array(z.object({ file: z.string(), warning: z.string() }))
      .describe("What was left out of a page or of its evidence"),
  },
  async call({ text, name, path, ...options }, { member, local, signal, progress }) {
    if ((text === undefined) === (path === undefined))
      throw new Problem("invalid", local ? "Give either text or a path." : "Give the page as text.");
    const given = path === undefined ? [{ name, text }] : await pageFilesAt([path]);
    const results = await pages(member, { ...options, pages: given, signal, onNote: progress });
    let [checked, toldAt] = [0, Date.now()];
    const { summary, flagged, unreadable, warnings } = await outcomeOf(results, (result) => {
      if ("sentence" in result) checked++;
      if (Date.now() - toldAt < PROGRESS_MS) return;
      toldAt = Date.now();
      progress(`${plural(checked, "sentence")} checked, now in ${result.file}`);
    });
    const flags = worstFirst(flagged).slice(0, MOST_FLAGS);
    return {
      ...summary,
      flags: flags.map(({ file, sentence }) => sentenceJson(file, sentence)),
      unreadable,
      warnings: warnings.slice(0, MOST_FLAGS),
    };
  },
});
