import { figuresIn } from "#lib/domain/checking/figures";
import { inQuotes } from "#lib/domain/checking/verdict";
import { type Evidence, scopeOf } from "#lib/domain/run/research";
import { ABSOLUTE, NEGATION } from "#lib/domain/text/cues";
import type { Check } from "./check-claims";

const ASKS = /^(?:what|when|where|who|why|how|which|if|was|wann|wer|wie|wenn)\b|[?？]$/i;
const VERB = /\s(?:is|are|can|must|will|has|have|ist|sind|kann|können|wird|werden)\s/i;

/** Most headings name a subject. One with a figure, a denial, a promise or a verb says something about it. */
function claimsSomething(heading: string): boolean {
  const measures = figuresIn(heading).some(({ certainty, measure }) => certainty === "sure" && measure);
  return measures || (!ASKS.test(heading) && [VERB, NEGATION, ABSOLUTE].some((cue) => cue.test(heading)));
}

/** What a section's evidence has against its heading, if anything. */
export async function headingFault(heading: string | null, cited: Evidence[], check: Check): Promise<string | null> {
  if (!heading || !cited.length || !claimsSomething(heading)) return null;
  const evidence = [...new Set(cited.map(({ fact }) => fact.quote))].join("\n");
  // A heading may be put together from the source's own, as in "Title: Heading".
  const theirs = new Set(cited.flatMap(scopeOf));
  if (theirs.has(heading) || heading.split(": ").every((part) => theirs.has(part))) return null;
  const context = [...theirs].join("\n");
  const { verdict, reason } = await check({ claim: heading, evidence, scope: context.slice(0, 400), context });
  // A heading sums up, so it may well leave a condition to the text below it, unless it says "always".
  const fails =
    verdict === "contradicted" || verdict === "unsupported" || (verdict === "partial" && ABSOLUTE.test(heading));
  return fails ? `The heading ${inQuotes(heading)} makes a claim. ${reason}` : null;
}
