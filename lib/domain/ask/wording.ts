import { type Evidence, scopePartsOf, unitsOf } from "#lib/domain/run/research";
import { wordCount } from "#lib/domain/text/word-count";
import { stems } from "#lib/domain/text/words";

const bare = (text: string) => text.replace(/\s*[:：.。!]$/, "");
const paragraphOf = (one: Evidence) => `${one.passage.document.id}/${unitsOf(one)[0]?.block}`;

/** What stands above a quote in its source, outermost first, less what the answer has quoted so far or quotes here. */
function scopeAbove(one: Evidence, earlier: Evidence[]): string[] {
  const { title, headings, labels, parents, leadIn } = scopePartsOf(one);
  const isQuoted = (part: string) => earlier.some(({ fact }) => fact.quote.includes(part) || part.endsWith(fact.quote));
  const paragraph = [...earlier, one].filter((other) => paragraphOf(other) === paragraphOf(one));
  return [
    title,
    ...headings,
    ...labels.filter((label) => !paragraph.some(({ fact }) => fact.statement.startsWith(label))),
    ...[...parents, leadIn ?? ""].filter((part) => part && !isQuoted(part)),
  ].map(bare);
}

/** For each fact of an answer, whom or what it holds for. Null where that is as for the one before, or goes without saying. */
export function scopesOf(evidence: Evidence[]): (string | null)[] {
  const paths = evidence.map((one, at) => scopeAbove(one, evidence.slice(0, at)));
  return evidence.map(({ fact, passage }, at) => {
    const [path = [], before = []] = [paths[at], paths[at - 1]];
    if (path.join("\n") === before.join("\n")) return null;
    const known = new Set(stems(fact.statement, passage.document.language));
    const telling = path.filter((part, depth) => {
      const own = stems(part, passage.document.language);
      const isNew = own.some((stem) => !known.has(stem));
      for (const stem of own) known.add(stem);
      return isNew && (part !== before[depth] || path[0] !== before[0]);
    });
    // With none, a later sentence would seem to stand under the scope before it.
    return telling.join(" › ") || (at > 0 && path.at(-1)) || null;
  });
}

/** An answer as plain text: each statement after its scope, and a line for each paragraph, item or row. */
export function plainAnswer(evidence: Evidence[]): string {
  const scopes = scopesOf(evidence);
  const paragraphs = evidence.map(paragraphOf);
  const parts = evidence.map(({ fact }, at) => {
    const scope = scopes[at] ? `${scopes[at]}${/[?？]$/.test(scopes[at]) ? "" : ":"} ` : "";
    return `${paragraphs[at] === paragraphs[at - 1] ? " " : "\n"}${scope}${fact.statement}`;
  });
  return parts.join("").trim();
}

export const lengthOf = (evidence: Evidence[]): number => wordCount(plainAnswer(evidence));
