import { detectLanguage } from "./language";
import { isStopWord } from "./words";

export type Range = { start: number; end: number };

const segmenter = new Intl.Segmenter("en", { granularity: "sentence" });

/** One of these words with a full stop, at the end of a text. */
const endingIn = (words: string, flags = "") =>
  new RegExp(`(?<![\\p{L}\\d])(?:${words.trim().split(/\s+/).join("|")})\\.$`, `u${flags}`);

// Initials such as "J." or "U.S.".
const INITIALS = /(?:^|[\s(["“„])(?:(?:\p{L}\.\s?)+\p{L}|\p{Lu}|Ph\.D)\.$/u;
// Titles, companies, places and amounts, which are seldom a sentence's last word.
const SELDOM_LAST =
  endingIn(`Mr Mrs Ms Mx Messrs Dr Dra Prof St Jr Sr Sra Srta Mme Mlle Hr Fr Dipl Ing Rev Hon Gov Sen Capt Lt Sgt
  Inc Ltd Corp Co Bros Pty Pvt Cie Cía Assn Dept Univ Intl Ave Blvd Mt Ft Str Fig Nr Abs Abb Tab Abt Fa
  Mio Mrd Tsd Std mtl jährl tägl gesetzl gem lt ca MwSt USt al avg est govt dept misc std`);
const NEVER_LAST = endingIn(
  String.raw`e\.\s?g i\.\s?e z\.\s?B d\.\s?h p\.\s?ex p\.\s?ej vs cf viz approx incl excl esp resp
  bzw bspw ggf vgl inkl exkl zzgl abzgl sog evtl insb bzgl einschl aprox`,
  "i",
);
const BEFORE_A_NUMBER = endingIn(
  `no nos nr art sec sect para ch chap cl vol ver rev ref fig eq pp? pág núm tel ext max min mind env ziff kap rn anl
  jan feb mar apr jun jul aug sept? oct okt nov dec dez`,
  "i",
);
// After "in the U.S." or "plan B.", these begin a new sentence and never continue a name.
const OPENER =
  /^(?:The|This|That|These|It|Its|If|We|You|Your|Our|They|There|An?|When|After|However|But|In|For|All|Any|Each|Please|Der|Die|Das|Diese[rs]?|Eine?|Es|Wir|Sie|Er|Wenn|Bei|Für|Im|Danach|Les?|La|El|Los|Il)(?![\p{L}.])/u;
// German writes an ordinal with a full stop: "im 3. Stock", "bis 31. März".
const GERMAN_ORDINAL =
  /(?:\b(?:am|im|vom|zum|zur|beim|de[mnrs]|die|das|jede[mnrs]?|(?:sein|ihr|unser|ein)e[mnrs]?)|\d\. (?:und|oder|bis)) \d{1,3}\.$/i;
const GERMAN_DATE =
  /^(?:Januar|Februar|März|April|Mai|Juni|Juli|August|September|Oktober|November|Dezember|Quartal|Halbjahr)\b/;
const FULL_WIDTH_END = /[。！？][」』）”]*$/;

function continues(before: string, gap: string, after: string): boolean {
  if (FULL_WIDTH_END.test(before)) return false;
  // "example.com/?q=1" and "v1.Pod" have no space after their stop.
  if (gap === "") return true;
  if (NEVER_LAST.test(before)) return true;
  // "Smith v. Jones", and not the numeral of "see item v."
  if (/\p{Lu}\S* v\.$/u.test(before) && !OPENER.test(after)) return true;
  // The first half of "z. B." or "u. U.".
  if (/(?:^|[\s(])\p{Ll}\.$/u.test(before) && /^\p{L}\./u.test(after)) return true;
  if ([INITIALS, SELDOM_LAST, GERMAN_ORDINAL].some((end) => end.test(before))) return !OPENER.test(after);
  if (BEFORE_A_NUMBER.test(before)) return /^[$€£§(]?\s?(?:\d|[IVX]+\b(?! \p{Ll}))/u.test(after);
  if (/(?:^|\b(?:ab|bis|seit|per|ist)\s|[:(]\s?)\d{1,2}\.$/i.test(before) && GERMAN_DATE.test(after)) return true;
  return /[?!]["”’)]+$/.test(before) && /^\p{Ll}/u.test(after);
}

/** A name such as "npm" or "iPhone" keeps its small letter, which to the segmenter means that the sentence goes on. */
function startsInLowerCase(text: string, before: string, word: string): boolean {
  const endsSentence = before.length >= 4 || isStopWord(before, "en");
  return endsSentence && !isStopWord(word, "en") && detectLanguage(text) === "en";
}

/** The sentences of one paragraph, without the space between them. No break falls inside a range of `keepWhole`. */
export function splitSentences(text: string, keepWhole: Range[] = []): Range[] {
  // Masked with capitals, so that code which starts a sentence in lower case still starts one.
  // So does a name such as "99designs".
  const letters = text
    .replace(/[\r\n\u0085\u2028\u2029]/g, " ")
    .replace(/(?<=[.!?] )\d(?=\d*\p{Ll}{4})/gu, "X")
    .replace(/(?<=(?<![\p{L}.])(\p{Ll}{2,})\. )[a-z](?=([a-zA-Z]+))/gu, (first, before, rest) =>
      startsInLowerCase(text, before, first + rest) ? "X" : first,
    )
    .split("");
  for (const { start, end } of keepWhole) letters.fill("X", start, end);
  const masked = letters.join("");

  const sentences: Range[] = [];
  for (const { segment, index } of segmenter.segment(masked)) {
    const start = index + segment.length - segment.trimStart().length;
    const end = index + segment.trimEnd().length;
    if (end <= start) continue;
    const last = sentences.at(-1);
    if (!last) sentences.push({ start, end });
    else {
      const before = masked.slice(Math.max(last.start, last.end - 24), last.end);
      // The segmenter leaves an opening bracket or quote with the sentence before it.
      const opener = /(?<=[。！？])[[(（「“]+$/.exec(before)?.[0].length ?? 0;
      if (!opener && continues(before, masked.slice(last.end, start), masked.slice(start, start + 24))) last.end = end;
      else {
        last.end -= opener;
        sentences.push({ start: start - opener, end });
      }
    }
  }
  return sentences;
}
