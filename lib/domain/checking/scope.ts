import type { Block, Section, Sentence } from "#lib/domain/article/body";
import { type Evidence, scopeOf } from "#lib/domain/run/research";
import { detectLanguage } from "#lib/domain/text/language";
import { isStopWord, letterRuns, stems } from "#lib/domain/text/words";

/** A part of a fact's scope that narrows whom it is for. Any one of `terms` says it. */
export type Restriction = { text: string; terms: Set<string>; named: boolean };

const AUDIENCE =
  "accounts?|plans?|customers?|users?|members?|residents?|subscriptions?|editions?|tiers?|products?|services?";
const NARROWING = new RegExp(
  `^(?:only )?(?:for|if|für|wenn) (?!example|instance|more|further|you (?:have (?:any )?questions|need|want))([^,:]+)` +
    `|\\b(?:someone|anyone|people|those|${AUDIENCE}) (?:who|whose|that) ([^,:]+)` +
    `|\\b(?:for|on) (?:an? |the )?((?:[\\p{L}\\d-]+ ){1,2})(?:${AUDIENCE})\\b`,
  "iu",
);
const GENERIC = new Set(stems(`${AUDIENCE.replaceAll("?|", " ")} following new all every`));

/** In a heading every word may have a capital, so a name is known by its shape or by the running text. */
function namesIn(label: string, { text, document }: Evidence["passage"]): string[] {
  if (label === label.toUpperCase() && label.includes(" ")) return [];
  return letterRuns(label).filter((word) => {
    if (!/^\p{Lu}\p{L}/u.test(word) || isStopWord(word.toLowerCase(), document.language)) return false;
    if (/.\p{Lu}/u.test(word)) return !/^FAQs?$/.test(word);
    // German gives every noun a capital.
    if (document.language === "de") return false;
    const lower = new RegExp(`(?<!\\p{L})${word.toLowerCase()}`, "u");
    return new RegExp(`\\p{Ll},? ${word.replace(/\W/g, "")}(?!\\p{L})`, "u").test(text) && !lower.test(text);
  });
}

/** What in a fact's title, headings and lead-in limits it to one product, plan or kind of reader. */
export function restrictionsOf(evidence: Evidence): Restriction[] {
  return scopeOf(evidence).flatMap((text) => {
    const narrowed = NARROWING.exec(text)?.slice(1).find(Boolean) ?? "";
    // A lead-in is a sentence, and may name many things without being about them.
    const isLeadIn = text !== evidence.passage.document.title && !evidence.passage.headings.includes(text);
    const names = new Set(stems(namesIn(isLeadIn ? narrowed : text, evidence.passage).join(" ")));
    const others = new Set(stems(narrowed)).difference(GENERIC).difference(names);
    const isName = names.size > 0 && !/\b(?:who|whose|if)\b/i.test(text);
    return [
      ...(names.size ? [{ text, terms: names, named: true }] : []),
      ...(others.size && !isName ? [{ text, terms: others, named: false }] : []),
    ];
  });
}

/** The names that most of an article's sources use, such as the company's own. They set no source apart. */
export function commonNames(passages: Evidence["passage"][]): Set<string> {
  const byDocument = new Map<string, Set<string>>();
  for (const { document, headings, text } of passages) {
    const terms = new Set(stems([document.title, ...headings, text].join("\n")));
    byDocument.set(document.id, terms.union(byDocument.get(document.id) ?? new Set()));
  }
  const counts = Map.groupBy(
    [...byDocument.values()].flatMap((terms) => [...terms]),
    (term) => term,
  );
  const most = Math.max(3, byDocument.size * 0.75);
  return new Set([...counts].filter(([, uses]) => uses.length >= most).map(([term]) => term));
}

function leadInsOf(blocks: Block[], index: number): string[] {
  const found: string[] = [];
  let inner = blocks[index];
  for (const block of blocks.slice(0, index).reverse()) {
    if (!inner || (inner.kind === "prose" && inner.depth === 0)) break;
    if (block.depth >= inner.depth && !(block.kind === "prose" && block.depth === 0)) continue;
    found.push(block.label ?? "", ...block.sentences.map(({ text }) => text));
    inner = block;
  }
  return found;
}

/**
 * What a reader sees along with each sentence, by its id: the article's title, its headings, its lead-ins,
 * its run-in label, its table's columns and the start of its paragraph.
 */
export function settingsOf({ title, sections }: { title: string; sections: Section[] }): Map<string, string> {
  const settings = new Map<string, string>();
  let above: Section[] = [];
  for (const section of sections) {
    above = [...above.filter(({ level }) => level < section.level), section];
    section.blocks.forEach((block, index) => {
      const around = [title, ...above.map(({ heading }) => heading), ...leadInsOf(section.blocks, index), block.label];
      const lines = [...around, ...(block.columns ?? [])].filter(Boolean);
      for (const sentence of block.sentences) {
        settings.set(sentence.id, lines.join("\n"));
        if (block.kind !== "row") lines.push(sentence.text);
      }
    });
  }
  return settings;
}

/** Says which scope a sentence drops, if neither it nor its setting keeps it. */
export function lostScope(
  sentence: Pick<Sentence, "text">,
  setting: string,
  evidence: Evidence[],
  common: Set<string>,
): string | null {
  const said = new Set(stems(`${sentence.text}\n${setting}`));
  const language = detectLanguage(sentence.text);
  const lost = evidence.map((one) => {
    // Names survive translation. Other words cannot be looked for.
    const translated = language !== null && language !== (one.passage.document.language ?? language);
    return restrictionsOf(one).findLast(({ terms, named }) => {
      const telling = named ? terms.difference(common) : terms;
      return (named || !translated) && telling.size > 0 && telling.isDisjointFrom(said);
    });
  });
  // Where two sources say the same and one says it for everyone, nothing is lost.
  const repeated = evidence.some(({ fact }, index) => !lost[index] && fact.quote === sentence.text);
  const first = repeated ? undefined : lost.find(Boolean);
  return first
    ? `The source says this under “${first.text.replace(/[:.]$/, "")}”, and the article does not say so.`
    : null;
}
