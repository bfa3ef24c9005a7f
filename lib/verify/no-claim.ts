import { endsInColon } from "#lib/domain/article/connectives";
import { figuresIn } from "#lib/domain/checking/figures";
import { similarity } from "#lib/search/similarity";

const THE_PAGE = new RegExp(
  [
    "^(?:\\S+ )?(?:this|the (?:following|next)) (?:page|article|guide|section|topic|document|tutorial|chapter|table)\\b",
    "^the (?:table|list|diagram|figure|steps|sections?)(?: below| above)? (?:show|list|give|compare|summari[sz]e|explain|go|set|cover)",
    "^(?:\\S+ )?(?:diese[rmns]?|die folgende) (?:Seite|Artikel|Abschnitt|Anleitung|Tabelle|Kapitel)\\b",
    "^(?:cette page|cet article|ce guide|esta (?:página|guía)|este artículo)",
    "^(?:本[页文节章]|下表|この(?:ページ|記事|ガイド|章|節)|本(?:ページ|記事|稿)|次の表)",
  ].join("|"),
  "iu",
);

/** Ways of guiding a reader. The encoder knows their like, in other languages too. */
const SIGNPOSTS = [
  "This page explains the topic.",
  "This guide gives an overview.",
  "The following table lists the details.",
  "Here is an example.",
  "See the next section for more information.",
  "Read on to learn more.",
  "Let's take a closer look.",
  "Please note the following.",
  "One last remark.",
  "Contact us if you have questions.",
];
const LIKE_A_SIGNPOST = 0.48;

const hasFigure = (text: string) => figuresIn(text).some(({ certainty }) => certainty === "sure");

/** By its form: a question, a sentence about the page itself, or a lead-in, which is judged along with its items. */
export function claimsNothing(text: string): boolean {
  if (/[?？]$/.test(text) || !/\p{L}/u.test(text)) return true;
  return (endsInColon(text) || THE_PAGE.test(text)) && !hasFigure(text);
}

/** For a sentence that no source covers: whether it only guides the reader. */
export async function isSignpost(text: string): Promise<boolean> {
  const [closeness = []] = hasFigure(text) ? [] : await similarity([text], SIGNPOSTS);
  return Math.max(0, ...closeness) >= LIKE_A_SIGNPOST;
}
