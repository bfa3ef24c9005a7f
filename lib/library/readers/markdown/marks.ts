/** Private characters carry a box's start and end, and a value that is not known, through the Markdown parser. */
export const UNKNOWN = "\ue002";
export const CLOSE_BOX = "\ue000\ue001";

const MARK = /\ue000(?:(\w*)\ue003([^\ue000\ue001]*))?\ue001/g;
const CALLOUTS =
  /^(?:note|tip|info|important|warning|caution|danger|alert|callout|hint|admonition|notice|aside|attention|error)$/i;

/** A note of some kind, a tab with its label, or a note with a title. The label may hold Markdown. */
export const openBox = (callout = "", label = ""): string => `\ue000${callout}\ue003${label.trim()}\ue001`;

/** Tags open and close a box wherever they like, so the HTML has a rule for each, and not one element. */
export const withBoxes = (html: string): string =>
  html.replace(MARK, (_, callout: string | undefined, label = "") =>
    callout === undefined
      ? "<hr data-closes>"
      : `<hr data-opens="${callout}" data-label="${label.replace(/<[^>]*>/g, "").replaceAll('"', "&quot;")}">`,
  );

/** A mark right below a table would be taken for its last row. */
export const withTablesEnded = (source: string): string => source.replace(/\|[ \t]*\n(?=[ \t]*\ue000)/g, "|\n\n");

/** The kind of box that a tag of this name makes, if it makes one. */
export function calloutOf(name: string, hints: (string | undefined)[]): string | undefined {
  if (!CALLOUTS.test(name)) return undefined;
  return [...hints, name].find((word) => /^(?:warning|caution|danger|important|tip)$/i.test(word ?? "")) ?? "note";
}
