/** Control characters from a page or a source must not reach a terminal or a log. */
export const oneLine = (text: string): string => text.replace(/[\s\p{Cc}]+/gu, " ");
