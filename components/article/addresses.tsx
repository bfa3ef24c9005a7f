/** The place of a quote in its document, highlighted. */
export function quoteHref(documentId: string, quote: { passageId: string; start: number; end: number }): string {
  return `/library/documents/${documentId}?passage=${encodeURIComponent(quote.passageId)}&start=${quote.start}&end=${quote.end}`;
}

export const turnHref = (articleId: string, questionId: string): string =>
  `/articles/${articleId}/research#q-${questionId}`;

export const sentenceHref = (articleId: string, sentenceId: string): string =>
  `/articles/${articleId}/audit?sentence=${sentenceId}`;
