import { once } from "node:events";
import type { DocumentContent } from "#db/library/document-versions";
import { isProblem, messageOf, Problem, type ProblemCode } from "#lib/domain/problem";
import { inBackground } from "#lib/models/local/background";
import type { SourceFile } from "./block";
import { plainText } from "./block";
import { documentContent } from "./document-content";
import { readBlocks } from "./readers/read-blocks";
import { READER_VERSION } from "./readers/reader-version";

export type ReadRequest = { file: SourceFile; want: "text" | "documents"; canInclude?: boolean; background?: boolean };

/** The answer to an `include` reply: the file, nothing if there is none, or why it may not be read. */
export type IncludeAnswer = { bytes?: Uint8Array; refusal?: string };

/** A document without passages is a row of a corpus CSV that was left out; its warning says why. */
export type ReadDocument = DocumentContent & {
  /** Its warnings as one message. */
  warning?: string;
};

export type ReadReply =
  | { type: "part"; text: string; warnings: string[]; documents: ReadDocument[] }
  /** The first passages of the next part's document at this place. */
  | { type: "passages"; document: number; passages: ReadDocument["passages"] }
  | { type: "include"; path: string }
  | { type: "progress"; note: string }
  | { type: "done" }
  | { type: "failed"; code: ProblemCode; message: string };

// Small messages, so that taking one in never holds up the server.
const DOCUMENTS_AT_ONCE = 100;
const PASSAGES_AT_ONCE = 100;

const send = (reply: ReadReply) => new Promise((resolve) => process.send?.(reply, resolve));

/** Only the parent knows where the source's files are. Readers ask for one at a time. */
async function fetchInclude(path: string): Promise<Uint8Array | undefined> {
  const answered = once(process, "message");
  await send({ type: "include", path });
  const [{ bytes, refusal }] = (await answered) as [IncludeAnswer];
  if (refusal) throw new Problem("unreadable", refusal);
  return bytes;
}

async function answer({ file, want, canInclude }: ReadRequest): Promise<void> {
  const onProgress = (note: string) => void send({ type: "progress", note });
  const readings = await readBlocks({ ...file, onProgress, ...(canInclude && { include: fetchInclude }) });
  for (let at = 0; at < readings.length; at += DOCUMENTS_AT_ONCE) {
    const batch = readings.slice(at, at + DOCUMENTS_AT_ONCE);
    if (want === "text") {
      const texts = batch.map(
        ({ origin, title, blocks }) => `${origin && title ? `${title}\n\n` : ""}${plainText(blocks)}\n\n`,
      );
      await send({
        type: "part",
        text: texts.join(""),
        warnings: batch.flatMap(({ warnings = [] }) => warnings),
        documents: [],
      });
    } else {
      const documents = batch.map((reading) => ({
        ...documentContent(reading, file.origin ?? file.name),
        warning: reading.warnings?.join(" ") || undefined,
        warnings: reading.warnings ?? [],
        pictures: reading.pictures,
        readerVersion: READER_VERSION,
      }));
      for (const [document, { passages }] of documents.entries()) {
        while (passages.length > PASSAGES_AT_ONCE)
          await send({ type: "passages", document, passages: passages.splice(0, PASSAGES_AT_ONCE) });
      }
      await send({ type: "part", text: "", warnings: [], documents });
    }
  }
  await send({ type: "done" });
}

process.on("disconnect", () => process.exit());
process.on(
  "message",
  (request: ReadRequest | IncludeAnswer) =>
    "file" in request &&
    inBackground(() => answer(request), request.background === true).catch((error) =>
      send(
        isProblem(error)
          ? { type: "failed", code: error.code, message: error.message }
          : {
              type: "failed",
              code: "unreadable",
              message: `The file seems to be damaged (${messageOf(error).slice(0, 160)}).`,
            },
      ),
    ),
);
