import { endsInColon } from "#lib/domain/article/connectives";
import { figuresIn } from "#lib/domain/checking/figures";
import type { RichText } from "#lib/domain/text/rich-text";
import { similarity } from "#lib/search/similarity";

const THE_PAGE = new RegExp(
  [
    "^(?:(?:in|on|read|use|see|follow) (?:this|the (?:following|next)) (?:page|article|guide|section|topic|tutorial|chapter)\\b(?! to (?:add|change|delete|edit|set)))",
    "^(?:this|the (?:following|next)) (?:page|article|guide|section|topic|document|tutorial|chapter|table) (?!is|are|was|has|can|will be|must|may|does|only)",
    "^for (?:more |further )?(?:details|information)(?: (?:on|about) [^,]+)?, (?:see|read|refer to) ",
    "^these (?:pages|docs|guides|sections|notes) (?:explain|describe|cover|show)",
    "^the (?:table|list|diagram|figure|steps|sections?)(?: below| above)? (?:show|list|give|compare|summari[sz]e|explain|go|set|cover)",
    "^(?:\\S+ )?(?:diese[rmns]?|die folgende) (?:Seite|Artikel|Abschnitt|Anleitung|Tabelle|Kapitel)\\b",
    "^(?:cette page|cet article|ce guide|esta (?:página|guía)|este artículo)",
    "^(?:本[页文节章]|下表|下面|接下来|この(?:ページ|記事|ガイド|章|節)|本(?:ページ|記事|稿)|次の表)",
  ].join("|"),
  "iu",
);

/** Only where it opens the sentence, and not as the start of a name. */
const INVITATION = /^(?:(?:Now|So|First|Next|Then|Finally|OK|Okay),? l|L)et['’]s \p{Ll}/u;

/** When a page was written says nothing of its subject. */
const DATELINE =
  /^(?:(?:last )?(?:updated|modified|revised|reviewed|edited)|published|stand|zuletzt (?:aktualisiert|geändert)|dernière mise à jour|última actualización|(?:最后|最近|最終)更新(?:日期?|时间)?)(?: on| am)?\s?[:：]?(?:[\s\d.,:/年月日-]|\p{L}{1,9}(?=[\s.,]+\d))+$/iu;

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
  "We hope that this helps.",
  "Good luck!",
  "That is all there is to it.",
  "Now we move on to the next subject.",
  "Here is a short summary.",
  "Follow the steps below.",
  "A few things are worth knowing first.",
  "This is easier than it sounds.",
  "Thank you for reading.",
  "Welcome!",
  "See the other guide for details.",
  "Get in touch, we are glad to help.",
  "We are sorry about that.",
  "Here are the answers to common questions.",
];
/** Claims in a signpost's voice. Without them, an invented promise would pass for one, since no source is close to it. */
const PROMISES = [
  "We offer this service to our customers.",
  "We promise to do this for you.",
  "We will send you a message.",
  "Support can be reached by phone.",
  "This comes at no extra cost.",
  "It is included in every plan.",
  "The app does this by itself.",
  "Other users can see your data.",
  "You can export your files.",
  "The system keeps a record of it.",
  "Some customers get special terms.",
  "The feature is not supported.",
];
/** A signpost is at least this like one of `SIGNPOSTS`, and no source is more than `margin` closer to it. */
const LIKENESS = { least: 0.3, margin: 0.1 };

const hasFigure = (text: string) => figuresIn(text).some(({ certainty }) => certainty === "sure");

/** By its form: a question, the page's date, or a lead-in, which is judged along with its items. */
export function claimsNothing(text: string): boolean {
  if (/[?？]$/.test(text) || !/\p{L}/u.test(text) || (text.length < 60 && DATELINE.test(text))) return true;
  return endsInColon(text) && !hasFigure(text);
}

/** An entry in a table of contents: a link's title, and nothing else. */
export const isNavigation = ({ text, spans }: RichText): boolean =>
  spans.some(({ href, start, end }) => href && start === 0 && end === text.length) &&
  !/[.!。]$/.test(text) &&
  !hasFigure(text);

/** By its form, which can deceive: "This table holds passwords" may be about a database. */
export const isAboutThePage = (text: string): boolean =>
  (THE_PAGE.test(text) || INVITATION.test(text)) && !hasFigure(text);

/** For a sentence that no source bears out: whether it only guides the reader. */
export async function isSignpost(text: string, closenessOfSources: number): Promise<boolean> {
  if (hasFigure(text)) return false;
  const [closeness = []] = await similarity([text], [...SIGNPOSTS, ...PROMISES]);
  const rivals = [LIKENESS.least, closenessOfSources - LIKENESS.margin, ...closeness.slice(SIGNPOSTS.length)];
  return Math.max(...closeness.slice(0, SIGNPOSTS.length)) >= Math.max(...rivals);
}
