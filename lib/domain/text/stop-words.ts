import {
  ara,
  dan,
  deu,
  eng,
  fin,
  fra,
  hin,
  ita,
  jpn,
  kor,
  nld,
  nob,
  pol,
  por,
  rus,
  spa,
  swe,
  tha,
  tur,
  ukr,
  zho,
} from "stopword";

// The published lists lack some question words and empty verbs, which every interview question is full of.
const ADDED: Record<string, string> = {
  en: `when why whom whose does doing done will shall may its itself not no nor so us she hers ours yours theirs
    having off once again further few own just above below during until against upon within whether either neither
    happen happens happened
    s t d ll m re ve don doesn didn isn aren wasn weren won`,
  zh: "什么 怎么 怎样 如何 为什么 哪些 哪个 哪里 多少 是否 可以 我们 你们 他们 它 它们 这个 这些 那些 一个 以及 如果 被 从 以 其 而 将 时候 关于",
  ja: "何 どの どう どんな なぜ いつ どこ ますか ですか",
  th: "ใคร ใด ไหน เมื่อใด เมื่อไร อย่างไร ทำไม เท่าไร เท่าใด กี่",
  hi: "क्या क्यों कब कहाँ कहां कैसे कितने कितनी",
  fr: "comment pourquoi quand quoi combien",
  es: "qué cómo cuándo dónde cuál cuáles quién cuánto",
};

const PUBLISHED: Record<string, string[]> = {
  en: eng,
  de: deu,
  fr: fra,
  es: spa,
  it: ita,
  pt: por,
  nl: nld,
  sv: swe,
  da: dan,
  nb: nob,
  fi: fin,
  pl: pol,
  tr: tur,
  ru: rus,
  uk: ukr,
  ar: ara,
  hi: hin,
  th: tha,
  zh: zho,
  ja: jpn,
  ko: kor,
};

/** By language code, English first. */
export const STOP_WORDS: ReadonlyMap<string, ReadonlySet<string>> = new Map(
  Object.entries(PUBLISHED).map(([language, list]) => [
    language,
    new Set([...list, ...(ADDED[language]?.split(/\s+/) ?? [])].map((word) => word.normalize("NFC"))),
  ]),
);
