import { z } from "zod";
import { loadArticle } from "#db/articles/articles";
import type { Article } from "#lib/domain/article/article";
import type { ExportOptions } from "./cited-text";
import { fileName } from "./file-name";
import { htmlFile } from "./html";
import { articleJson } from "./json";
import { cleanMarkdown, footnotedMarkdown } from "./markdown";

export const exportFormatSchema = z.enum(["md", "html", "docx", "json"]);
export type ExportFormat = z.infer<typeof exportFormatSchema>;

type Content = string | Uint8Array<ArrayBuffer>;
type Format = { contentType: string; write(article: Article, options: ExportOptions): Content | Promise<Content> };

const FORMATS: Record<ExportFormat, Format> = {
  md: {
    contentType: "text/markdown; charset=utf-8",
    write: (article, { citations, references }) =>
      citations ? footnotedMarkdown(article, references) : cleanMarkdown(article),
  },
  html: { contentType: "text/html; charset=utf-8", write: htmlFile },
  docx: {
    contentType: "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
    // Loaded on demand: the library is large, and the other formats should not wait for it.
    write: async (article, options) => (await import("./docx")).docxFile(article, options),
  },
  json: {
    contentType: "application/json",
    write: async ({ id, number }) => `${JSON.stringify(await articleJson(id, number), null, 2)}\n`,
  },
};

export async function exportArticle(
  articleId: string,
  { format, revision, ...options }: ExportOptions & { format: ExportFormat; revision?: number },
): Promise<{ name: string; contentType: string; content: Content }> {
  const article = await loadArticle(articleId, revision);
  const { contentType, write } = FORMATS[format];
  return { name: fileName(article.title, format), contentType, content: await write(article, options) };
}
