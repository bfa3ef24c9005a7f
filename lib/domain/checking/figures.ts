import type { Range } from "#lib/domain/text/sentences";
import { lexicon, type Measure, spellingKey } from "./figure-words";

export type Figure = Range & {
  /** As written, with its unit. */
  text: string;
  /** Every way to read it: "1.234" is a thousand and more in German. Empty for a version such as 1.2.3. */
  values: number[];
  /** How far off a rounded figure such as "1.2 million" may be. */
  slack: number;
  measure: Measure | null;
  /**
   * `sure` is a figure beyond doubt. A `count` is spelled out and has no unit, as in "three plans".
   * A `hint` may be none at all ("May", "first", "S3"): it can bear out a figure, but needs no evidence itself.
   */
  certainty: "sure" | "count" | "hint";
};

const MONTH: Measure = { name: "month of the year", dimension: "date", sizes: [1] };
const UNSPACED = /^[\p{sc=Han}\p{sc=Katakana}\p{sc=Hangul}ー]+/u;
const DIGITS = /\d{1,3}(?:[ '’]\d{3})+(?![\d])(?:[.,]\d+)?|\d+(?:[.,]\d+)*/g;
const WORD = /[\p{sc=Latin}\p{sc=Cyrillic}]+|[〇零一二两三四五六七八九十百]+/gu;
const BEFORE_UNIT = /^\)?(?:\s?\(\d+\))?[\s-]?(?:(?:calendar|business|working|consecutive|full|more|extra|US)[\s-])?/i;
const CURRENCY_BEFORE = /(?:US\$|[$€£¥]|\b(?:USD|EUR|GBP|JPY))\s?$/;
const PERIODS: Record<string, [number, string]> = {
  hourly: [1, "hour"],
  daily: [1, "day"],
  weekly: [1, "week"],
  fortnight: [2, "week"],
  monthly: [1, "month"],
  quarterly: [3, "month"],
  yearly: [1, "year"],
  annual: [1, "year"],
  annually: [1, "year"],
  half: [50, "percent"],
};

/** Full-width digits and odd spaces become plain ones. Offsets stay as they were. */
const plainDigits = (text: string): string =>
  text.replace(/[０-９％＄]/g, (sign) => sign.normalize("NFKC")).replace(/[\u00a0\u2009\u202f]/g, " ");

function readingsOf(digits: string): number[] {
  const bare = digits.replace(/[ '’]/g, "");
  const readings = new Set<number>();
  for (const [group, point] of [",.", ".,"].map((marks) => [...marks])) {
    const [whole = "", fraction, ...rest] = bare.split(point ?? "");
    const grouped = new RegExp(`^(?:\\d+|[1-9]\\d{0,2}(?:[${group}]\\d{2,3})*[${group}]\\d{3})$`).test(whole);
    // Nobody writes one and a half as 1.500, or one as 1.000.
    const padded = /^[1-9]\d{0,2}$/.test(whole) && /^\d\d0$/.test(fraction ?? "");
    if (grouped && !padded && rest.length === 0 && /^\d*$/.test(fraction ?? "")) {
      readings.add(Number(`${whole.replace(/\D/g, "")}.${fraction ?? 0}`));
    }
  }
  return [...readings];
}

/** The entry of `table` that the text starts with. */
function leading<Value>(text: string, table: Map<string, Value>): { value: Value; length: number } | null {
  const unspaced = UNSPACED.exec(text)?.[0] ?? /^か月/.exec(text)?.[0];
  const word = unspaced ?? /^(?:per cent|[%$€£¥]|[\p{sc=Latin}\p{sc=Cyrillic}]+)/u.exec(text)?.[0] ?? "";
  for (let length = word.length; length >= (unspaced ? 1 : word.length) && length > 0; length--) {
    const value = table.get(word.slice(0, length).toLowerCase().replace(" ", ""));
    if (value !== undefined) return { value, length };
  }
  return null;
}

/** Reads the scale and the unit that go with a number. */
function quantity(text: string, range: Range, numbers: number[], certainty: Figure["certainty"]): Figure {
  const { scales, units } = lexicon();
  let { start, end } = range;
  let values = numbers;
  let slack = 0;
  const currency = CURRENCY_BEFORE.exec(text.slice(Math.max(0, start - 5), start))?.[0] ?? "";
  const gap = text[end] === " " ? 1 : 0;
  const million = currency && /^m\b/i.test(text.slice(end, end + 2)) ? { value: [1e6], length: 1 } : null;
  const scale = million ?? leading(text.slice(end + gap, end + 24), scales);
  if (scale) {
    const decimals = /[.,](\d+)$/.exec(text.slice(start, end))?.[1]?.length ?? 0;
    values = numbers.flatMap((number) => scale.value.map((factor) => number * factor));
    slack = decimals ? Math.min(...scale.value) / 10 ** decimals / 2 : 0;
    end += gap + scale.length;
  }
  const after = text.slice(end, end + 48);
  const skipped = BEFORE_UNIT.exec(after)?.[0].length ?? 0;
  const unit = /^\s?[月월]/.test(after) ? { value: MONTH, length: 1 } : leading(after.slice(skipped), units);
  let measure = units.get(currency.trim().toLowerCase()) ?? null;
  if (measure) start -= currency.length;
  else if (unit) {
    measure = unit.value;
    end += skipped + unit.length;
  }
  return { start, end, text: text.slice(start, end), values, slack, measure, certainty };
}

function bare(text: string, { start, end }: Range, value: number, measure: Measure | null): Figure {
  return { start, end, text: text.slice(start, end), values: [value], slack: 0, measure, certainty: "hint" };
}

function* inDigits(text: string): Generator<Figure> {
  for (const { 0: digits, index: start } of text.matchAll(DIGITS)) {
    const range = { start, end: start + digits.length };
    const before = text.slice(Math.max(0, start - 12), start);
    const after = text.slice(range.end, range.end + 12);
    const values = readingsOf(digits);
    const [value = 0] = values;
    // "5 pm" is 17:00, and "1990–95" ends in 1995.
    if (/^(?::\d\d)?\s?p\.?m\b/i.test(after) && value < 12) values.push(value + 12);
    const century = /\b(\d\d)\d\d\s?[-–/]\s?$/.exec(before)?.[1];
    if (century && digits.length === 2) values.push(Number(century + digits));
    const inName = /\p{sc=Latin}-?$|\[$/u.test(before) && !/\bv$/.test(before) && !CURRENCY_BEFORE.test(before);
    const figure = quantity(text, range, values, "sure");
    // "1Password" and "2FA" are names, where "5GB", "10x" and "3rd" are figures.
    const opensName =
      figure.end === range.end &&
      /^(?!st\b|nd\b|rd\b|th\b|[ap]m\b)\p{sc=Latin}{2}/iu.test(after) &&
      !/^[a-z]{2,3}\b/.test(after);
    const idle = (digits === "00" && before.endsWith(":")) || (start === 0 && /^[.)] /.test(after));
    const dotted = /^(\d{1,2})\.(\d{1,2})\.(\d{4})$/.exec(digits);
    if (!dotted) yield { ...figure, certainty: inName || opensName || idle ? "hint" : "sure" };
    // "3 100" may be two cells or one number, and a list may have no spaces after its commas.
    if (dotted || /[ ,]/.test(digits)) {
      for (const { 0: part, index } of digits.matchAll(/\d+/g)) {
        if (!dotted && values.length > 0 && digits.includes(",")) break;
        const place = { start: start + index, end: start + index + part.length };
        yield quantity(text, place, [Number(part)], dotted ? "sure" : "hint");
      }
    }
  }
  for (const { 0: date, 1: iso, 2: first, 3: second, index: start } of text.matchAll(
    /\b\d{4}[-/](\d\d?)[-/]\d\d?\b|\b(\d\d?)[-./](\d\d?)[-./]\d{2,4}\b/g,
  )) {
    const range = { start, end: start + date.length };
    for (const month of [iso, first, second]) if (month) yield bare(text, range, Number(month), MONTH);
  }
}

function* inWords(text: string): Generator<Figure> {
  const { numbers, ordinals, months, units } = lexicon();
  let done = 0;
  for (const { 0: word, index: start } of text.matchAll(WORD)) {
    if (start < done) continue;
    const key = word.toLowerCase();
    const range = { start, end: start + word.length };
    const before = text.slice(Math.max(0, start - 12), start);
    const month = months.get(key);
    const period = Object.hasOwn(PERIODS, key) ? PERIODS[key] : undefined;
    const ordinal = ordinals.get(key);
    if (month && word !== "may") {
      const dated =
        /\d(?:\.|st|nd|rd|th)?(?: of| de)? $/.test(before) || /^\.? \d/.test(text.slice(range.end, range.end + 3));
      yield { ...bare(text, range, month, MONTH), certainty: dated && word !== key ? "sure" : "hint" };
    }
    if (period) yield bare(text, range, period[0], units.get(period[1]) ?? null);
    if (ordinal) yield bare(text, range, ordinal, null);
    if (units.has(key) && /\b(?:an?|each|every|per|next|one)\s$|\/$/i.test(before)) {
      yield bare(text, range, 1, units.get(key) ?? null);
    }
    // "十分" mostly means enough, not ten minutes.
    if (!numbers.has(key) || /^十分(?![钟鐘間])/.test(text.slice(start, start + 3))) continue;
    const phrase = /^\p{L}+(?:[ -]\p{L}+){0,5}/u.exec(text.slice(start, start + 80))?.[0] ?? word;
    const ends = [...phrase.matchAll(/\p{L}+/gu)].map((part) => part.index + part[0].length);
    const length = ends.findLast((end) => numbers.has(spellingKey(phrase.slice(0, end)))) ?? word.length;
    const number = numbers.get(spellingKey(text.slice(start, start + length)));
    if (!number) continue;
    const figure = quantity(text, { start, end: start + length }, [number.value], "hint");
    done = figure.end;
    // "One" is also a pronoun or an article, and other languages' numbers are English words.
    const doubtful = number.value === 1;
    const counts = number.english && !doubtful ? "count" : "hint";
    yield { ...figure, certainty: figure.measure ? (doubtful ? "count" : "sure") : counts };
  }
}

/** Every figure and month in a text, in digits or in words, in reading order. */
export function figuresIn(text: string): Figure[] {
  const plain = plainDigits(text);
  return [...inDigits(plain), ...inWords(plain)].sort((one, other) => one.start - other.start);
}

function amounts({ values, measure }: Figure): number[] {
  return values.flatMap((value) => (measure?.sizes ?? [1]).map((size) => value * size));
}

/** Whether `source` bears out `figure`: "thirty days" and "30", or "2 weeks" and "14 days", but not "30 weeks". */
export function sameFigure(figure: Figure, source: Figure): boolean {
  const close = (ours: number[], theirs: number[], slack: number) =>
    ours.some((one) => theirs.some((other) => Math.abs(one - other) <= slack + one * 1e-9));
  if (figure.values.length === 0) return figure.text === source.text;
  if (figure.measure && source.measure) {
    return (
      figure.measure.dimension === source.measure.dimension && close(amounts(figure), amounts(source), figure.slack)
    );
  }
  const asShare = figure.measure?.name === "percent" ? source.values.filter((value) => value < 1) : [];
  if (
    close(
      figure.values,
      asShare.map((value) => value * 100),
      0,
    )
  )
    return true;
  return figure.measure !== MONTH && close(figure.values, source.values, figure.slack);
}

/** Whether two figures measure the same kind of thing, so that one could stand in the other's place. */
export function sameKind(one: Figure, other: Figure): boolean {
  return one.measure?.dimension === other.measure?.dimension && isYear(one) === isYear(other);
}

export const isYear = ({ text }: Figure): boolean => /^(?:1[5-9]|20)\d\d$/.test(text);
