import { z } from "zod";
import { Problem } from "#lib/domain/problem";
import { plural } from "#lib/domain/text/plural";
import { pages } from "#lib/operations/verify";
import { sentenceJson } from "#lib/verify/report";
import { pageFilesAt } from "#lib/verify/verify-files";
import type { VerifiedSentence } from "#lib/verify/verify-page";
import { type Caller, collectionField, type Tool, tool } from "../tool";

/** Clients cut a long result short without saying where. */
const MOST_FLAGS = 50;
const PROGRESS_MS = 1000;

const text = z.string().describe("The page itself");
const name = z.string().default("page.md").describe("A file name for the text, whose ending tells its format");
const path = z.string().describe("A file or folder on this machine, in place of text. Best absolute.");

const output = {
  passed: z.boolean(),
  sentences: z.int(),
  flagged: z.int(),
  flags: z
    .array(
      z.object({
        file: z.string(),
        line: z.int(),
        text: z.string(),
        verdict: z.string().describe("contradicted: a source says otherwise. unsupported: no source covers it."),
        reason: z.string(),
        evidence: z.array(z.object({ origin: z.string(), quote: z.string() })),
      }),
    )
    .describe(`The worst ${MOST_FLAGS} at most`),
  unreadable: z.array(z.object({ file: z.string(), unreadable: z.string() })),
};

type Page = { text?: string; path?: string; name: string };

async function pagesOf({ text, path, name }: Page) {
  if ((text === undefined) === (path === undefined)) throw new Problem("invalid", "Give either text or a path.");
  return path === undefined ? [{ name, text }] : pageFilesAt([path]);
}

export function verifyFor({ local }: Caller): Tool {
  const either = { text: text.optional(), name, path: path.optional() };
  const page = local ? either : ({ text, name } as unknown as typeof either);
  return tool({
    name: "verify",
    title: "Verify a page",
    description:
      "Checks each sentence of a page against the sources, and gives those that need a person, contradictions first. It changes nothing. A flag can be wrong, so read its evidence before you edit. If the call times out, call again: it goes on from the verdicts so far.",
    input: { ...page, collection: collectionField },
    output,
    async call({ collection, ...given }, { member, signal, progress }) {
      const results = await pages(member, {
        collection,
        pages: await pagesOf(given),
        signal,
        onNote: progress,
      });
      const flagged: { file: string; sentence: VerifiedSentence }[] = [];
      const unreadable = [];
      let summary = { sentences: 0, flagged: 0, passed: false };
      let [checked, toldAt] = [0, Date.now()];
      for await (const result of results) {
        if ("summary" in result) summary = result.summary;
        else if ("unreadable" in result) unreadable.push(result);
        else {
          checked++;
          if (result.sentence.flags.length) flagged.push(result);
          if (Date.now() - toldAt < PROGRESS_MS) continue;
          toldAt = Date.now();
          progress(`${plural(checked, "sentence")} checked, now in ${result.file}`);
        }
      }
      const worst = ({ sentence }: (typeof flagged)[number]) => Math.max(...sentence.flags.map((one) => one.strength));
      const flags = flagged.sort((one, other) => worst(other) - worst(one)).slice(0, MOST_FLAGS);
      return { ...summary, flags: flags.map(({ file, sentence }) => sentenceJson(file, sentence)), unreadable };
    },
  });
}
