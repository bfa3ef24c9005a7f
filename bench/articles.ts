// The key facts that an article holds, beside one BM25 search: npm run bench -- articles FOLDER [--only ID] [--writer model]
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { z } from "zod";
import { wordCount } from "#lib/domain/text/word-count";
import type { articleJson } from "#lib/export/json";
import { stormdesk } from "./command";

const WORDS = 1000;
/** As long as an article of that length may get. */
const BASELINE_WORDS = 1200;
const NOT_COVERED = 3;

const subject = z.object({ corpus: z.string(), topic: z.string() });
const planSchema = z.object({
  topics: z.array(subject.extend({ id: z.string(), facts: z.array(z.object({ regex: z.string() })) })),
  uncovered: z.array(subject).default([]),
});
type Subject = z.infer<typeof subject>;
type ArticleJson = Awaited<ReturnType<typeof articleJson>>;

const { values, positionals } = parseArgs({
  options: { only: { type: "string", default: "" }, writer: { type: "string", default: "quoting" } },
  allowPositionals: true,
});
const [folder = "."] = positionals;
const plan = planSchema.parse(JSON.parse(readFileSync(join(folder, "topics.json"), "utf8")));
const topics = plan.topics.filter(({ id }) => id.includes(values.only));
const corpora = new Set(topics.map(({ corpus }) => corpus));
const uncovered = plan.uncovered.filter(({ corpus }) => corpora.has(corpus));

function write({ topic, corpus }: Subject): ArticleJson | null {
  const options = ["--collection", corpus, "--writer", values.writer, "--words", String(WORDS), "--format", "json"];
  const { status, stdout } = stormdesk(["write", topic, ...options], [0, NOT_COVERED]);
  return status === NOT_COVERED ? null : JSON.parse(stdout);
}

function pastedSearch({ topic, corpus }: Subject): string[] {
  const { stdout } = stormdesk(["search", topic, "--collection", corpus, "--mode", "lexical", "--top-k=100", "--json"]);
  const { hits }: { hits: { text: string }[] } = JSON.parse(stdout);
  let words = 0;
  return hits.flatMap(({ text }) => {
    words += wordCount(text);
    return words <= BASELINE_WORDS ? text : [];
  });
}

/** Sentences that cite nothing, or a fact whose quote is not in a passage that its question retrieved. */
function brokenTrails({ sections, facts, passages, questions }: ArticleJson): number {
  const whole = facts.filter(
    ({ quote, start, end, passageId, questionId }) =>
      passages.find(({ id }) => id === passageId)?.text.slice(start, end) === quote &&
      questions.find(({ id }) => id === questionId)?.passageIds.includes(passageId),
  );
  const ids = new Set(whole.map(({ id }) => id));
  return sections
    .flatMap(({ sentences }) => sentences)
    .filter(({ factIds }) => factIds.length === 0 || !factIds.every((id) => ids.has(id))).length;
}

for (const corpus of corpora) stormdesk(["add", join(folder, "corpora", corpus), "--collection", corpus]);

const total = { facts: 0, written: 0, pasted: 0, broken: 0 };
for (const topic of topics) {
  const found = (texts: string[]) =>
    topic.facts.filter(({ regex }) => texts.some((text) => new RegExp(regex, "i").test(text.replace(/\s+/g, " "))))
      .length;
  const article = write(topic);
  const written = found(article?.sections.map(({ sentences }) => sentences.map(({ text }) => text).join(" ")) ?? []);
  const pasted = found(pastedSearch(topic));
  console.log(`${topic.id}: ${written} of ${topic.facts.length} key facts; one BM25 search has ${pasted}`);
  total.facts += topic.facts.length;
  total.written += written;
  total.pasted += pasted;
  total.broken += article ? brokenTrails(article) : 0;
}
const share = (count: number) => `${((100 * count) / total.facts).toFixed(0)}%`;
console.log(
  `Key facts: ${share(total.written)}, ${total.written} of ${total.facts}; one BM25 search: ${share(total.pasted)}`,
);
console.log(`Sentences with a broken trail: ${total.broken}`);
console.log(`Uncovered topics refused: ${uncovered.filter((topic) => !write(topic)).length} of ${uncovered.length}`);
