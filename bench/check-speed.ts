// Times the check of an article of 60 paraphrases, none of them a quotation, from a model that is not yet loaded.
// Usage: npm run bench -- check-speed (twice, if the first run has to download the model)
import { loadArticle } from "#db/articles/articles";
import { storeFinishedRun } from "#db/runs/runs";
import { makeSentence } from "#lib/domain/article/body";
import { briefSchema } from "#lib/domain/run/brief";
import { hitOf, type RunEvent } from "#lib/domain/run/events";
import { BASIC_FACT_WRITER } from "#lib/domain/run/research";
import { plain } from "#lib/domain/text/rich-text";
import { checkArticle } from "#lib/review/check-article";
import { handbookSentences, rewordings, SAMPLE } from "./handbook-sentences";

const { collectionId, evidence } = await handbookSentences(SAMPLE);
const cases = rewordings("faithful", evidence);
const sentences = cases.map(({ sentence, source }) => makeSentence(plain(sentence), [source.fact.id]));
const sections = [{ heading: null, level: 1, blocks: [{ kind: "prose" as const, depth: 0, sentences }] }];
const hits = [...new Set(cases.map(({ source }) => source.passage))].map(hitOf);
const events: RunEvent[] = [
  { type: "interview.started", persona: BASIC_FACT_WRITER },
  { type: "question.asked", question: { id: "q", personaId: "p0", turn: 1, text: "What are the rules?", queries: [] } },
  { type: "passages.retrieved", questionId: "q", hits, keywords: [] },
  { type: "question.answered", questionId: "q", facts: cases.map(({ source }) => source.fact) },
  { type: "article.published", content: { title: "Larkspur", sections, heldBack: [] }, note: "", after: 0 },
];
const { articleId } = await storeFinishedRun(
  {
    task: { kind: "article" },
    brief: briefSchema.parse({ topic: "Larkspur", collectionIds: [collectionId] }),
    author: "Writer",
  },
  events.map((event) => ({ step: event.type, event })),
);

const started = performance.now();
await checkArticle(articleId);
const seconds = (performance.now() - started) / 1000;
const findings = Object.values((await loadArticle(articleId)).findings);
const skipped = findings.find(({ verdict }) => verdict === "unchecked");
if (skipped) throw new Error(skipped.reason);
console.log(`${findings.length} sentences checked in ${seconds.toFixed(1)} s, the model's loading included`);
