import type { Brief } from "#lib/domain/brief";
import type { Passage } from "#lib/domain/document";
import type { Similarity, Sources } from "../context";
import type { Step } from "../writer";

export type Tools = {
  brief: Brief;
  sources: Sources;
  similarity: Similarity;
  /** A cross-encoder's logits, or null where there is none for the language. */
  rerank(query: string, texts: string[]): Promise<number[] | null>;
};

/** What the quoting writer's steps share. Where a model would draw on its memory, they draw on one wide search. */
export type Study = Tools & {
  /** The passages about the topic, best first. None: the sources do not cover it. */
  survey(step: Step): Promise<Passage[]>;
};

const SURVEY_SIZE = 40;

/** The topic, narrowed to the product or plan that the article is about. */
export function subjectOf({ topic, appliesTo }: Brief): string {
  return appliesTo ? `${topic} (${appliesTo})` : topic;
}

export function openStudy(tools: Tools): Study {
  const { brief, sources } = tools;
  const query = [subjectOf(brief), brief.purpose].filter(Boolean).join(". ");
  let survey: Promise<Passage[]> | undefined;
  return {
    ...tools,
    survey(step) {
      survey ??= sources
        .retrieve(step, { question: brief.topic, queries: [query], seen: [], topK: SURVEY_SIZE })
        .then(({ passages }) => passages);
      return survey;
    },
  };
}
