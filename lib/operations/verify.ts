import { z } from "zod";
import { claimChecker } from "#lib/checking/check-claims";
import { collectionNamed } from "#lib/library/collection-named";
import { eachInBackground } from "#lib/models/local/background";
import { inFlight } from "#lib/processes/in-flight";
import { claimPairSchema } from "#lib/verify/claim-pair";
import { withSummary } from "#lib/verify/report";
import { type PageFile, verifyFiles } from "#lib/verify/verify-files";
import { flag, operation } from "./operation";

const callback = <Signature>() => z.custom<Signature>((value) => typeof value === "function").optional();
const watched = { signal: z.instanceof(AbortSignal).optional(), onNote: callback<(note: string) => void>() };

const page = z
  .object({
    /** Its ending tells the format. */
    name: z.string().min(1).max(4096).default("page.md"),
    text: z.string().optional(),
    bytes: z.instanceof(Uint8Array).optional(),
    /** Gives the bytes at the page's turn, so that a folder is never in memory at once. */
    load: callback<PageFile["load"]>(),
    /** Only compared with where the library's documents came from, and never opened. */
    places: z.array(z.string()).optional(),
    /** JSON cannot hold its functions, so only a caller on this machine can have files opened. */
    folder: z.custom<PageFile["folder"]>((value) => typeof Object(value).include === "function").optional(),
    inFolder: z.boolean().optional(),
    /** The keys of its dismissed flags. */
    dismissed: z.array(z.string()).optional(),
  })
  .refine(
    ({ text, bytes, load }) => [text, bytes, load].filter((content) => content !== undefined).length === 1,
    "Give each page as either text or a file",
  );

/** Gives each sentence as it is judged, and then a summary. */
export const pages = operation(
  "read",
  { collection: z.string().default("default"), pages: z.array(page), contradictions: flag.default(false), ...watched },
  async ({ collection, pages: given, ...options }) => {
    const files = given.map(({ text = "", bytes, load, ...file }) => ({
      ...file,
      load: load ?? (async () => bytes ?? Buffer.from(text)),
    }));
    return withSummary(eachInBackground(verifyFiles(files, await collectionNamed(collection), options)), options);
  },
);

/** Gives each claim's verdict as it is made. */
export const claims = operation(
  "read",
  { claims: z.array(claimPairSchema), rulesOnly: flag.default(false), ...watched },
  async function* ({ claims: pairs, ...options }) {
    const check = claimChecker(options);
    const verdicts = inFlight(pairs, async ({ id, claim, evidence }) => {
      const { verdict, score, reason } = await check({ claim, evidence });
      return { id, verdict, score, reason };
    });
    yield* eachInBackground(verdicts);
  },
);
