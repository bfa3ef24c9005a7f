import { Parser } from "htmlparser2";
import { splitSentences } from "#lib/domain/text/sentences";
import { contentWords } from "#lib/domain/text/words";

const MOST_QUESTIONS = 3;
/** A customer says what they want near the top. */
const READ_CHARACTERS = 20_000;
const LONGEST_QUESTION = 400;

const HTML = /<\/?(?:p|div|br|span|a|b|html|body)\b[^<>]*>/i;
/** From such a line on, the words are a signature, an earlier mail or the sender's program's. */
const ENDING =
  /^(?:-- ?$|_{5,}|-{3,}|>|on .{5,200}wrote:$|am .{5,200}schrieb|from: |sent from |get outlook |this (?:e-?mail|message) (?:and any|is confidential|may contain))/i;
const SIGN_OFF =
  /^(?:(?:many |with )?thanks?(?: you)?(?: (?:in advance|so much|very much|a lot|again))?|(?:best|kind|warm)(?:est)?(?: regards| wishes)?|regards|cheers|sincerely|yours \w+|thx|(?:mit freundlichen|viele|beste) grü(?:ß|ss)en?|cordialement|saludos)(?:[,!.]*$|[,!.-]+ ?\S+(?: \S+)?$)/iu;
const GREETING =
  /^(?:(?:hi|hello|hiya|dear|greetings|good (?:morning|afternoon|evening|day)|hallo|guten tag|bonjour|hola)\b(?:(?: [\p{L}\d.]+){0,3} ?(?:[,!:–—]+|[.-](?= )|$))?|hey(?: there| team| all| folks| guys)?(?:[,!]+|$))\s*/iu;
const REPLY_PREFIX = /^(?:(?:re|fwd?|aw|wg)\s*:\s*|\[[^\]]{0,30}\]\s*)+/i;
const NO_SUBJECT = /^\(?no subject\)?$|^(?:conversation|chat|call) with |^(?:message|voicemail) from /i;
const AUTOMATIC =
  /^(?:automatic reply|auto(?:matic|-)? ?(?:reply|response)|out of (?:the )?office|undeliverable|delivery status)/i;

const ASKS =
  /[?？؟]["”')!]*$|^(?:how (?:do|can|to|long|much|many)|(?:what|where|when|why|who) (?:is|are|do|does|can)|(?:can|could|do|does|is|are) (?:i|we|you|it|there))\b/i;
const WANTS =
  /\b(?:need|want|(?:would|d) (?:like|love)|wondering|looking for|trying to|please|can['’]?t|cannot|unable)\b/i;
const POINTS_BACK =
  /\b(?:it|this|that|these|those|they|them|one|so)\s*(?:[?？]|(?:is |be )?possible|done)|^(?:and|or|if so|if not)\b/i;
/** Words that any message might have, whatever it is about. */
const COURTESY = new Set(
  `advice advise appreciate asap assist assistance back doing done explain going great happen help hope idea ideas info information
  issue kindly know let look lot need ok okay please possible problem question questions quick request sense soon support
  sorted thank thanks think thoughts today update urgent way worked works wrong`.split(/\s+/),
);

const substanceOf = (text: string) => contentWords(text).filter((word) => !COURTESY.has(word)).length;

/** "iPhone" keeps its small letter. */
export const capitalised = (text: string): string =>
  text.replace(/^\p{Ll}(?!\p{Lu})/u, (letter) => letter.toUpperCase());

function withoutTags(html: string): string {
  let text = "";
  let hidden = false;
  new Parser({
    onopentag(name) {
      hidden = name === "style" || name === "script";
      if (name === "blockquote") text += "\n\n>";
      else if (/^(?:p|div|li|tr|h\d)$/.test(name)) text += "\n\n";
      else if (name === "br") text += "\n";
    },
    onclosetag() {
      hidden = false;
    },
    ontext(piece) {
      if (!hidden) text += piece;
    },
  }).end(html);
  return text;
}

/** What the sender wrote this time, without greeting, signature and quoted mail. */
function ownSentences(body: string): string[] {
  const start = body.slice(0, READ_CHARACTERS);
  const lines = (HTML.test(start) ? withoutTags(start) : start)
    .trim()
    .split("\n")
    .map((line) => line.replace(/\s+/g, " ").trim());
  lines[0] = lines[0]?.replace(GREETING, "") ?? "";
  const first = lines.findIndex(Boolean);
  const end = lines.findIndex((line, at) => at > first && (ENDING.test(line) || SIGN_OFF.test(line)));
  // Mail programs wrap long lines, so only a short line or a blank one ends a paragraph.
  const text = lines
    .slice(0, end < 0 ? undefined : end)
    .map((line) => line.replace(/^(?:[-*•]|\d{1,2}[.)]) /, "\n") + (line.length < 50 ? "\n" : " "))
    .join("");
  return text
    .split("\n")
    .flatMap((part) => splitSentences(part).map(({ start, end }) => part.slice(start, end).trim()));
}

/** What a ticket asks: its questions, or else what it wants, or else its subject. None for thanks and automatic replies. */
export function questionsInMessage(subject: string, body: string): string[] {
  const title = subject.trim().replace(REPLY_PREFIX, "");
  if (AUTOMATIC.test(title)) return [];
  const about = NO_SUBJECT.test(title) || !substanceOf(title) ? "" : title;
  const sentences = ownSentences(body);

  const questions = sentences.flatMap((sentence, at) => {
    if (!ASKS.test(sentence) || /^how are you\b/i.test(sentence)) return [];
    const substance = substanceOf(sentence);
    if (substance > 2 || (substance > 0 && !POINTS_BACK.test(sentence)))
      return [sentence.replace(/^(?:also|and),? /i, "")];
    // "Is that possible?" asks about what came before it.
    const earlier = sentences.slice(0, at).findLast((one) => substanceOf(one) > 1);
    if (earlier && ASKS.test(earlier)) return [];
    const context = earlier ?? about;
    // "How do I update it?" has no telling word, but still says what is wanted.
    const adds = substance > 0 || /^how (?:do|can) /i.test(sentence);
    return context ? [adds ? `${context.replace(/(?<![.!?:])$/, ":")} ${sentence}` : context] : [];
  });
  const telling = sentences.filter((sentence) => substanceOf(sentence) > (sentences.length > 1 ? 1 : 0));
  const instead = telling.find((sentence) => WANTS.test(sentence)) || about || telling[0];
  return [...new Set(questions.length ? questions : instead ? [instead] : [])]
    .slice(0, MOST_QUESTIONS)
    .map((text) => (ASKS.test(text) ? capitalised(text) : text))
    .map((text) => text.slice(0, LONGEST_QUESTION).toWellFormed());
}
