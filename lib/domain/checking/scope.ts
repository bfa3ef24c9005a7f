import { type Evidence, scopePartsOf, unitsOf } from "#lib/domain/run/research";
import { detectLanguage } from "#lib/domain/text/language";
import { isStopWord, letterRuns, stems } from "#lib/domain/text/words";

/** A part of a fact's scope that narrows whom it is for. Any one of `terms` says it. */
export type Restriction = {
  text: string;
  terms: Set<string>;
  named: boolean;
  /** False for a name that a title or heading merely mentions, which is more often the subject than a limit. */
  binding: boolean;
};

const AUDIENCE =
  "accounts?|plans?|customers?|users?|members?|residents?|citizens?|employees?|subscri(?:ption|ber)s?|editions?|tiers?|products?|services?|kunden|nutzer|benutzer";
const NARROWING = new RegExp(
  `^(?:only |nur )?(?:for|if|für|wenn) (?!example|instance|more|further|you (?:have (?:any )?questions|need|want))([^,:]+)` +
    `|\\b(?:someone|anyone|people|those|${AUDIENCE}) (?:who|whose|that|in|from|outside) ([^,:]+)` +
    `|\\b(?:for|on) (?:an? |the )?((?:[\\p{L}\\d-]+ ){1,2})(?:${AUDIENCE})\\b` +
    `|^(?:对于|仅限)([^，：]+)|^([^、：]+)の場合`,
  "iu",
);
const READERS =
  /\bfor (?:(?:someone|anyone|people|those) (?:who|whose) (.+)|(\S+) (?:customers|users|residents|employees)\b)/i;
/** "European users", as a label or heading. */
const GROUP = new RegExp(`^((?:[\\p{L}\\d.-]+ ){1,2})(?:${AUDIENCE})(?: only)?[:.]?$`, "iu");
/** "With Larkspur Mail, …" holds for the next sentence too. */
const FRAME = /^(?:With|For|On|In|Bei|Für)(?: [^\s,.]+){1,3}(?=,)/;
const GENERIC = new Set(stems(`${AUDIENCE.replaceAll("?|", " ")} subscription subscriber following new all every`));

/** In a heading every word may have a capital, so a name is known by its shape or by the running text. */
function namesIn(label: string, { text, document }: Evidence["passage"]): string[] {
  if (label === label.toUpperCase() && label.includes(" ")) return [];
  return letterRuns(label).filter((word) => {
    if (!/^\p{Lu}\p{L}/u.test(word) || isStopWord(word.toLowerCase(), document.language)) return false;
    // A long word in capitals is a heading's style, unless the text writes it so too.
    if (/^\p{Lu}{6,}$/u.test(word)) return new RegExp(`\\p{Ll},? ${word}`, "u").test(text);
    if (/.\p{Lu}/u.test(word)) return !/^(?:FAQs?|NOTES?|TIPS?|INFO|HINT|NB)$/.test(word);
    // German gives every noun a capital.
    if (document.language === "de") return false;
    const lower = new RegExp(`(?<!\\p{L})${word.toLowerCase()}`, "u");
    return new RegExp(`\\p{Ll},? ${word.replace(/\W/g, "")}(?!\\p{L})`, "u").test(text) && !lower.test(text);
  });
}

/** The words that set a label apart from its like, as "Public repositories" from "Private repositories". */
function contrastOf(label: string, { fact, passage }: Evidence): string {
  const kindOf = (text: string) => (stems(text).length > 1 ? stems(text).at(-1) : undefined);
  const kind = kindOf(label);
  const hasLike = passage.units.some(({ labels = [] }) => labels.some((it) => it !== label && kindOf(it) === kind));
  // A quote that repeats its label's words is about them, and the label is only its title.
  const said = new Set(stems(fact.quote.replace(label, "")));
  const own = letterRuns(label).slice(0, -1).join(" ");
  return kind && hasLike && !said.has(kind) && said.isDisjointFrom(new Set(stems(own))) ? own : "";
}

function frameBefore(evidence: Evidence): string[] {
  const { passage, fact } = evidence;
  const [unit] = unitsOf(evidence);
  const before = passage.units.findLast(({ end, block }) => end <= fact.start && block === unit?.block);
  const frame = before && !FRAME.test(fact.quote) && FRAME.exec(passage.text.slice(before.start, before.end));
  return frame ? [frame[0]] : [];
}

/** What in a fact's title, headings, labels and lead-ins limits it to one product, plan or kind of reader. */
export function restrictionsOf(evidence: Evidence): Restriction[] {
  const { title, headings, labels, parents, leadIn } = scopePartsOf(evidence);
  const lines = [
    { text: title, kind: "title" },
    ...headings.map((text) => ({ text, kind: "heading" })),
    ...labels.map((text) => ({ text, kind: "label" })),
    ...[...parents, ...(leadIn ? [leadIn] : [])].map((text) => ({ text, kind: "sentence" })),
    ...frameBefore(evidence).map((text) => ({ text, kind: "frame" })),
  ];
  return lines.flatMap(({ text, kind }) => {
    // "Managing users" and "Deleted accounts" are subjects. A heading's group has a capital only as a name would.
    const group = /^\S+(?:ing|ed|our) /.test(text) ? null : GROUP.exec(text);
    // A title says what a page is about. It limits only if it says whom the page is for.
    const narrowed =
      kind === "title"
        ? (READERS.exec(text)?.slice(1).find(Boolean) ?? "")
        : ((NARROWING.exec(text) ?? group)?.slice(1).find(Boolean) ??
          (kind === "label" ? contrastOf(text, evidence) : ""));
    // A lead-in is a sentence, and may name many things without being about them.
    const found = namesIn(kind === "sentence" ? narrowed : text, evidence.passage);
    const names = new Set(stems(found.join(" "))).difference(GENERIC);
    const others = new Set(stems(narrowed)).difference(GENERIC).difference(names);
    const isName = names.size > 0 && !/\b(?:who|whose|if)\b/i.test(text);
    const onlyNames = kind !== "title" && letterRuns(text).every((word) => /^[\p{Lu}\d]/u.test(word));
    const binding = narrowed !== "" || kind === "frame" || (onlyNames && letterRuns(text).length <= 3);
    return [
      ...(names.size ? [{ text, terms: names, named: true, binding }] : []),
      ...(others.size && !isName ? [{ text, terms: others, named: false, binding: true }] : []),
    ];
  });
}

/** The restrictions on some evidence of which a sentence and its setting have no word, innermost first. */
export function unnamedRestrictions(
  { text, setting }: { text: string; setting: string },
  evidence: Evidence[],
  common: Set<string>,
): Restriction[] {
  const said = new Set(stems(`${text}\n${setting}`));
  const language = detectLanguage(text);
  const lost = evidence.map((one) => {
    // Names survive translation. Other words cannot be looked for.
    const translated = language !== null && language !== (one.passage.document.language ?? language);
    return restrictionsOf(one).filter(({ terms, named }) => {
      const telling = named ? terms.difference(common) : terms;
      return (named || !translated) && telling.size > 0 && telling.isDisjointFrom(said);
    });
  });
  // Where two sources say the same and one says it for everyone, nothing is lost.
  const repeated = evidence.some(({ fact }, index) => !lost[index]?.length && fact.quote === text);
  return repeated ? [] : lost.flatMap((restrictions) => restrictions.toReversed());
}
