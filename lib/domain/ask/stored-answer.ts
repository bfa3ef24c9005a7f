import type { Answer, Quotation } from "./answer";

export type StoredAnswer = {
  id: string;
  collectionId: string;
  question: string;
  /** Null if a gaps run asked. */
  author: string | null;
  answered: boolean;
  createdAt: number;
  /** Null if a document that it cites has been removed or erased. */
  content: Answer | null;
  /** The documents that it quotes and that have a newer version. */
  changed: string[];
};

export function quotationsIn({ sentences, disagreements, nearest }: Answer): Quotation[] {
  return [...[...sentences, ...disagreements].flatMap(({ evidence }) => evidence), ...nearest];
}

/** An answer goes whole, since what is left of one could say something else. A refusal only loses those sections. */
export function withoutDocuments(answer: Answer, documentIds: Set<string>): Answer | null {
  const isGone = ({ documentId }: Quotation) => documentIds.has(documentId);
  if (answer.sentences.some(({ evidence }) => evidence.some(isGone))) return null;
  return {
    ...answer,
    disagreements: answer.disagreements.filter(({ evidence }) => !evidence.some(isGone)),
    nearest: answer.nearest.filter((quotation) => !isGone(quotation)),
  };
}

/** For pasting into a reply: the answer, and the public address or else the title of each page that it cites. */
export function answerWithSources({ answer, sentences }: Answer): string {
  const pages = sentences.flatMap(({ evidence }) =>
    evidence.map(({ url, title }) => (url ? `${title}: ${url}` : title)),
  );
  return `${answer}\n\n${[...new Set(pages)].map((page) => `Source: ${page}`).join("\n")}`;
}
