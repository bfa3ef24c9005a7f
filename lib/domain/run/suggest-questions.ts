import type { Research } from "#lib/domain/article/article";
import type { Passage } from "#lib/domain/library/document";

const MOST_SUGGESTIONS = 4;

function questionAbout({ document, headings }: Passage): string {
  const heading = headings.at(-1) ?? document.title;
  if (/[?？؟]$/.test(heading)) return heading;
  const subject = heading === document.title ? heading : `${document.title}: ${heading}`;
  // A question is also a search, and finds most in the language of its source.
  return (document.language ?? "en") === "en" ? `What about “${subject}”?` : `${subject}?`;
}

/** Questions about what the searches kept finding and no answer used, as Co-STORM's moderator asks them. */
export function suggestQuestions({ turns, passages }: Research): string[] {
  const used = new Set(turns.flatMap(({ facts }) => facts.map(({ passageId }) => passageId)));
  const asked = new Set(turns.map(({ text }) => text));
  const timesFound = ({ id }: Passage) => turns.filter(({ passageIds }) => passageIds.includes(id)).length;
  const unused = passages.filter(({ id }) => !used.has(id)).sort((a, b) => timesFound(b) - timesFound(a));
  return [...new Set(unused.map(questionAbout))].filter((text) => !asked.has(text)).slice(0, MOST_SUGGESTIONS);
}
