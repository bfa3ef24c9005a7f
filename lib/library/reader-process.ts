import type { DocumentContent } from "#db/library/document-versions";
import { isProblem, messageOf, type ProblemCode } from "#lib/domain/problem";
import type { SourceFile } from "./block";
import { plainText } from "./block";
import { documentContent } from "./document-content";
import { readBlocks } from "./readers/read-blocks";

export type ReadRequest = { file: SourceFile; want: "text" | "documents" };

/** A document without passages is a row of a corpus CSV that was left out; its warning says why. */
export type ReadDocument = DocumentContent & { warning?: string };

export type ReadReply =
  | { type: "part"; text: string; documents: ReadDocument[] }
  | { type: "done" }
  | { type: "failed"; code: ProblemCode; message: string };

// Small messages, so that taking one in never holds up the server.
const DOCUMENTS_AT_ONCE = 100;

const send = (reply: ReadReply) => new Promise((resolve) => process.send?.(reply, resolve));

async function answer({ file, want }: ReadRequest): Promise<void> {
  const readings = await readBlocks(file);
  for (let at = 0; at < readings.length; at += DOCUMENTS_AT_ONCE) {
    const batch = readings.slice(at, at + DOCUMENTS_AT_ONCE);
    if (want === "text") {
      const texts = batch.map(
        ({ origin, title, blocks }) => `${origin && title ? `${title}\n\n` : ""}${plainText(blocks)}\n\n`,
      );
      await send({ type: "part", text: texts.join(""), documents: [] });
    } else {
      const documents = batch.map((reading) => ({
        ...documentContent(reading, file.origin ?? file.name),
        warning: reading.warning,
      }));
      await send({ type: "part", text: "", documents });
    }
  }
  await send({ type: "done" });
}

process.on("disconnect", () => process.exit());
process.on("message", (request: ReadRequest) =>
  answer(request).catch((error) =>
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
