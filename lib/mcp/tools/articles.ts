import { z } from "zod";
import { verdictSchema } from "#lib/domain/checking/verdict";
import { sidesOf } from "#lib/domain/review/stale";
import type { ArticleJson } from "#lib/export/json";
import * as articles from "#lib/operations/articles";
import * as exports from "#lib/operations/exports";
import * as staleness from "#lib/operations/staleness";
import { tool, urlField, urlOf } from "../tool";

/** Clients cut a long result short without saying where. */
const MOST_STALE = 50;

const articleId = z.string().describe("From list_articles or write_article");
const review = z.string().describe("draft, in-review, returned or signed");

export const listArticles = tool({
  name: "list_articles",
  title: "List the articles",
  description: "The team's articles, the last saved first. Look here before writing one.",
  input: {
    search: z.string().optional().describe("Words that the title or topic must hold"),
    limit: z.int().min(1).max(100).default(20),
  },
  output: {
    articles: z.array(z.object({ articleId: z.string(), title: z.string(), review, url: urlField })),
    total: z.int(),
  },
  async call(input, call) {
    const { articles: found, total } = await articles.list(call.member, input);
    return {
      articles: found.map(({ id, title, state }) => ({
        ...{ articleId: id, title, review: state },
        url: urlOf(call, `/articles/${id}`),
      })),
      total,
    };
  },
});

const factSchema = z.object({
  id: z.string(),
  quote: z.string().describe("The source's exact words"),
  origin: z.string(),
  headings: z.array(z.string()),
  question: z.string().describe("The question that surfaced it"),
  persona: z.string().describe("Who asked"),
});

/** The cited facts alone, each joined with where it came from: the whole research would fill an assistant's window. */
function citedFacts(article: ArticleJson): z.input<typeof factSchema>[] {
  const cited = new Set(article.sections.flatMap(({ sentences }) => sentences.flatMap(({ factIds }) => factIds)));
  const withId = <Row extends { id: string }>(rows: Row[], id?: string | null) => rows.find((row) => row.id === id);
  return article.facts
    .filter(({ id }) => cited.has(id))
    .map(({ id, quote, passageId, questionId }) => {
      const passage = withId(article.passages, passageId);
      const question = withId(article.questions, questionId);
      return {
        ...{ id, quote, headings: passage?.headings ?? [], question: question?.text ?? "" },
        origin: withId(article.documents, passage?.documentId)?.origin ?? "",
        persona: withId(article.personas, question?.personaId)?.name ?? "",
      };
    });
}

const sentenceSchema = z.object({
  text: z.string(),
  verdict: verdictSchema,
  flags: z.array(z.object({ kind: z.string(), reason: z.string() })),
  factIds: z.array(z.string()),
});

export const readArticle = tool({
  name: "read_article",
  title: "Read an article",
  description:
    "An article as Markdown, with the sentences that need a person. Its trail leads from each sentence to its quote, and on to the question and persona that surfaced it.",
  input: {
    articleId,
    revision: z.int().positive().optional().describe("By default the latest"),
    trail: z.boolean().default(true).describe("false makes the result much shorter"),
  },
  output: {
    title: z.string(),
    revision: z.int(),
    review,
    url: urlField,
    markdown: z.string(),
    warnings: z.array(z.string()),
    flagged: z.array(sentenceSchema),
    trail: z.object({ sentences: z.array(sentenceSchema), facts: z.array(factSchema) }).nullable(),
  },
  async call({ trail, ...which }, call) {
    const article = await exports.json(call.member, which);
    const sentences = article.sections.flatMap((section) => section.sentences);
    return {
      ...article,
      review: article.review.state,
      url: urlOf(call, `/articles/${article.id}`),
      flagged: sentences.filter(({ flags }) => flags.length > 0),
      trail: trail ? { sentences, facts: citedFacts(article) } : null,
    };
  },
});

export const listStale = tool({
  name: "list_stale",
  title: "List what is stale",
  description: `The sentences of stored articles whose source has changed since, at most ${MOST_STALE}. For a page in a repository, use verify.`,
  input: { articleId: articleId.optional().describe("By default all articles") },
  output: {
    stale: z.array(
      z.object({
        articleId: z.string(),
        sentence: z.string(),
        origin: z.string(),
        kind: z.enum(["changed", "removed", "context"]).describe("context: the same words in another scope"),
        was: z.string(),
        now: z.string().nullable(),
        added: z.string().optional().describe("New words beside the quote that bear on it"),
      }),
    ),
    total: z.int(),
  },
  async call(input, { member }) {
    const all = await staleness.list(member, input);
    const stale = all.slice(0, MOST_STALE).map((one) => {
      const [was, now] = sidesOf(one);
      return { ...one, was, now };
    });
    return { stale, total: all.length };
  },
});
