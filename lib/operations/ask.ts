import { z } from "zod";
import { saveAnswer, wasRejected } from "#db/answers/answers";
import { admit } from "#lib/domain/accounts/access";
import { type AnswerProgress, askedSchema } from "#lib/domain/ask/answer";
import { briefSchema } from "#lib/domain/run/brief";
import { askLibrary } from "#lib/engine/ask";
import { collectionNamed } from "#lib/library/collection-named";
import { operation } from "./operation";

/** Anyone may ask the quoting writer, which is the default and spends nothing. A language model takes a writer's role. */
export const question = operation(
  "read",
  {
    question: askedSchema,
    collection: z.string().default("default"),
    writer: briefSchema.shape.writer,
    spendingCap: briefSchema.shape.spendingCap,
    signal: z.instanceof(AbortSignal).optional(),
    onProgress: z.custom<(progress: AnswerProgress) => void>((value) => typeof value === "function").optional(),
  },
  async ({ collection, ...request }, member) => {
    if (request.writer === "model") admit(member, "write");
    const { id } = await collectionNamed(collection);
    const answer = await askLibrary({ ...request, collectionIds: [id], author: member.name });
    if (await wasRejected(id, answer)) answer.warnings.push("Someone on your team found that this does not answer it.");
    return { ...answer, id: await saveAnswer({ collectionId: id, author: member.name, answer }) };
  },
);
