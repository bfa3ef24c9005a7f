import { ensureCollection } from "#db/library/collections";
import { passagesOfDocument } from "#db/library/passages";
import { storeFinishedRun } from "#db/runs/runs";
import type { HeldBack } from "#lib/domain/article/body";
import { newId } from "#lib/domain/ids";
import { parseProse } from "#lib/domain/prose/parse-prose";
import { briefSchema } from "#lib/domain/run/brief";
import type { RunEvent } from "#lib/domain/run/events";
import { BASIC_FACT_WRITER } from "#lib/domain/run/research";
import { addFile } from "#lib/library/add-file";

/** Adds the page, or a new version of it, and gives the document's id. */
export async function addPolicy(source: string): Promise<string> {
  const collectionId = (await ensureCollection("default")).id;
  const [added] = await addFile({ collectionId, origin: "policy.md", bytes: Buffer.from(source), replace: true });
  if (!added?.documentId) throw new Error(`The page was not added: ${added?.message}`);
  return added.documentId;
}

/** Stores an unchecked article whose `[@1]`, `[@2]`… cite the source's sentences in order, and gives its id. */
export async function articleToReview(source: string, markdown: string, heldBack: HeldBack[] = []): Promise<string> {
  const passages = await passagesOfDocument(await addPolicy(source));
  const questionId = newId();
  const facts = passages.flatMap(({ id: passageId, text, units }) =>
    units.map(({ start, end }) => {
      const quote = text.slice(start, end);
      return { id: newId(), questionId, passageId, statement: quote, quote, start, end };
    }),
  );
  const hits = passages.map(({ id, document }) => ({
    passageId: id,
    documentId: document.id,
    title: document.title,
    source: document.source,
  }));
  const sections = parseProse(markdown.replace(/\[@(\d+)\]/g, (_, number) => `[@${facts[number - 1]?.id}]`));
  const events: RunEvent[] = [
    { type: "interview.started", persona: BASIC_FACT_WRITER },
    {
      type: "question.asked",
      question: { id: questionId, personaId: "p0", turn: 1, text: "What is the policy?", queries: ["policy"] },
    },
    { type: "passages.retrieved", questionId, hits, keywords: [[]] },
    { type: "question.answered", questionId, facts },
    { type: "article.published", content: { title: "Cancelling", sections, heldBack }, note: "", after: 0 },
  ];
  const brief = briefSchema.parse({ topic: "Cancelling", collectionIds: [(await ensureCollection("default")).id] });
  const steps = events.map((event) => ({ step: event.type, event }));
  return (await storeFinishedRun({ task: { kind: "article" }, brief, author: "Writer" }, steps)).articleId;
}
