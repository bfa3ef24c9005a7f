import type { RichText } from "#lib/domain/text/rich-text";

/** What stands between two sentences: nothing after a full-width stop, else a space. */
export function gapAfter({ text }: RichText): string {
  return /[。！？][」』）”]*$/.test(text) ? "" : " ";
}
