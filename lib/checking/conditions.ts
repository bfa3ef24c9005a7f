import { coverage, sentencesOf, termsOf } from "#lib/domain/checking/clauses";
import { figuresIn, sameFigure } from "#lib/domain/checking/figures";

const CONDITION =
  /(?<!\b(?:even|as|see|check|ask|know|determine|wonder|verify)\s)\b(?:if|unless|provided(?: that)?(?= (?:you|the|they|it)\b)|(?:as|so) long as|on condition that|except|excluding|other than|only (?:when|while|after)|wenn|falls(?= (?:Sie|du|der|die|das|ein))|sofern|außer|sauf|à moins que|salvo|excepto)\b(?:[^,;.()—]|[.,](?=\d))+|(?:如果|除非)[^，。；]+/giu;
// "If you like" restricts nothing.
const IDLE =
  /^if (?:any|so|not|needed|necessary|desired|possible|you(?:['’]d| would)? (?:like|want|wish|prefer|need|have (?:any )?questions))\b/i;
const OWN_CONDITION =
  /\b(?:if|unless|provided|providing|as long as|when|whenever|where|once|should|except|excluding|only|apart from|aside from|other than|in case|in the event|who|whose|wenn|falls|sofern|außer|bei|si|sauf)\b|如果|除非|时/giu;

/** The share of a claim's words that a statement must hold to be the one that it restates. */
const RESTATES = { closely: 0.6, loosely: 0.3 };

/**
 * A condition, or one part of it, that the evidence puts on what the claim says, and that neither the claim nor its
 * setting keeps. The model does not see this: to it, a rule without its condition still follows.
 */
export function droppedCondition(claim: string, evidence: string, setting: string): string | null {
  const said = termsOf(claim);
  const [source] = sentencesOf(evidence)
    .flatMap((sentence) => sentence.split(/;|,? but |,? and (?=if )/))
    .map((text) => {
      const rest = termsOf(text.replace(CONDITION, " "));
      const conditional = termsOf(text).difference(rest);
      return { text, rest, fit: coverage(said.difference(conditional), rest) };
    })
    .sort((one, other) => other.fit - one.fit);
  if (!source || source.fit < RESTATES.loosely) return null;

  const conditions = (source.text.match(CONDITION) ?? []).filter((condition) => !IDLE.test(condition));
  const parts = conditions.flatMap((condition) => condition.split(/ (?:and|und) (?=\S+ \S+ \S)/));
  const seen = `${claim}\n${setting}`;
  // A condition in other words is the model's to judge, but a figure has no other words.
  const reworded =
    (claim.match(OWN_CONDITION)?.length ?? 0) >= conditions.length && !said.isSubsetOf(termsOf(source.text));
  const dropped = parts.find((part) => {
    const figures = figuresIn(part).filter(({ certainty, measure }) => certainty === "sure" && measure);
    if (figures.length) return !figures.some((figure) => figuresIn(seen).some((kept) => sameFigure(figure, kept)));
    const terms = termsOf(part.replace(/^\S+/, " ")).difference(source.rest);
    return !reworded && source.fit >= RESTATES.closely && terms.size > 0 && coverage(terms, termsOf(seen)) < 1 / 3;
  });
  return dropped ?? null;
}
