import { z } from "zod";
import * as library from "#lib/operations/library";
import { relevant } from "#lib/operations/search";
import { collectionField, tool, urlField, urlOf } from "../tool";

export const listCollections = tool({
  name: "list_collections",
  title: "List the collections",
  description: "The collections of source documents that the other tools can work on.",
  input: {},
  output: { collections: z.array(z.object({ name: z.string(), documents: z.int() })) },
  call: async (_, { member }) => ({ collections: await library.listCollections(member, {}) }),
});

export const search = tool({
  name: "search",
  title: "Search the sources",
  description: "The passages of a collection that best match a query, whole. For one fact, ask is shorter.",
  input: {
    query: z.string().describe("Words or a question"),
    collection: collectionField,
    topK: z.int().min(1).max(20).default(5).describe("How many passages at most"),
  },
  output: {
    hits: z.array(
      z.object({
        origin: z.string().describe("The document's path or address"),
        title: z.string(),
        headings: z.array(z.string()),
        text: z.string(),
        url: urlField,
      }),
    ),
    warning: z.string().nullable().describe("Why search is weaker than usual just now"),
  },
  async call(input, call) {
    const { hits, warning } = await relevant(call.member, input);
    return {
      hits: hits.map(({ passage: { id, document, headings, text } }) => ({
        ...{ origin: document.origin, title: document.title, headings, text },
        url: urlOf(call, `/library/documents/${document.id}?passage=${id}`),
      })),
      warning,
    };
  },
});
