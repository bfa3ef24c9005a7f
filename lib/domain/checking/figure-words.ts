import * as de from "n2words/de-DE";
import * as en from "n2words/en-US";
import * as es from "n2words/es-ES";
import * as fr from "n2words/fr-FR";
import * as it from "n2words/it-IT";
import * as ja from "n2words/ja-JP";
import * as nl from "n2words/nl-NL";
import * as pt from "n2words/pt-PT";
import * as zh from "n2words/zh-Hans-CN";

/** What a unit measures, and its size in that measure's smallest unit. A month or a gigabyte has two usual sizes. */
export type Measure = { name: string; dimension: string; sizes: number[] };

const DAY = 86_400;
const SIZES: Record<string, Record<string, number[]>> = {
  time: {
    millisecond: [0.001],
    second: [1],
    minute: [60],
    hour: [3600],
    day: [DAY],
    week: [7 * DAY],
    month: [30 * DAY, (365 * DAY) / 12],
    year: [365 * DAY],
  },
  data: {
    byte: [1],
    kilobyte: [1e3, 2 ** 10],
    megabyte: [1e6, 2 ** 20],
    gigabyte: [1e9, 2 ** 30],
    terabyte: [1e12, 2 ** 40],
  },
  length: { millimeter: [1], centimeter: [10], meter: [1e3], kilometer: [1e6], foot: [304.8], mile: [1_609_344] },
  mass: { gram: [1], kilogram: [1e3] },
  share: { percent: [1] },
};

const measure = (name: string): Measure => {
  const [dimension = "money", sizes] = Object.entries(SIZES).find(([, units]) => name in units) ?? [];
  return { name, dimension: sizes ? dimension : name, sizes: sizes?.[name] ?? [1] };
};

// Spellings that the runtime's locale data lacks.
const MORE_UNITS: Record<string, string> = {
  millisecond: "ms",
  second: "secs",
  minute: "mins",
  hour: "hrs h",
  day: "tagen tägig tägige tägigen werktage werktagen",
  week: "週",
  month: "monaten ヶ月 カ月 ヵ月 ケ月 箇月 個月",
  year: "jahren année années",
  kilobyte: "kib ki",
  megabyte: "mib mi",
  gigabyte: "gib gi",
  terabyte: "tib ti",
  meter: "metre metres",
  kilometer: "kilometre kilometres",
  percent: "% pct",
  dollar: "$ us$ usd dollar dollars ドル 美元",
  euro: "€ eur euro euros ユーロ 欧元",
  pound: "£ gbp",
  yen: "¥ jpy yen 円",
};

/** English comes last, so that it wins where two languages share a spelling. */
const LANGUAGES = ["ru", "ko", "zh", "ja", "nl", "pt", "it", "es", "fr", "de", "en"];

export type Lexicon = {
  numbers: Map<string, { value: number; english: boolean }>;
  ordinals: Map<string, number>;
  scales: Map<string, number[]>;
  units: Map<string, Measure>;
  months: Map<string, number>;
};

/** "One hundred and eighty" and "one-hundred eighty" have one key. */
export const spellingKey = (words: string): string =>
  words
    .toLowerCase()
    .replace(/[\s-]+/g, " ")
    .replace(/ and /g, " ");

function numberWords(): Pick<Lexicon, "numbers" | "ordinals"> {
  const numbers: Lexicon["numbers"] = new Map();
  const ordinals: Lexicon["ordinals"] = new Map();
  for (const speller of [zh, ja, nl, pt, it, es, fr, de, en]) {
    for (let value = 0; value < 1000; value++) {
      numbers.set(spellingKey(speller.toCardinal(value)), { value, english: speller === en });
      if (value > 0 && value <= 31) ordinals.set(spellingKey(speller.toOrdinal(value)), value);
    }
  }
  const informal = { once: 1, single: 1, twice: 2, double: 2, both: 2, dozen: 12, hundred: 100, thousand: 1000 };
  for (const [word, value] of Object.entries(informal)) numbers.set(word, { value, english: false });
  return { numbers: numbers.set("两", { value: 2, english: false }), ordinals };
}

const partsOf = (format: Intl.NumberFormat, type: string, values: number[]): string[] =>
  values.flatMap((value) =>
    format
      .formatToParts(value)
      .filter((part) => part.type === type)
      .map((part) => part.value.toLowerCase().replace(/\.$/, "")),
  );

function build(): Lexicon {
  const units: Lexicon["units"] = new Map();
  const scales: Lexicon["scales"] = new Map([
    ["k", [1e3]],
    ["bn", [1e9]],
    ["mio", [1e6]],
    ["mrd", [1e9]],
  ]);
  const months: Lexicon["months"] = new Map([["sept", 9]]);
  for (const language of LANGUAGES) {
    const styles = language === "en" ? (["long", "short"] as const) : (["long"] as const);
    for (const style of styles) {
      for (const unit of Object.values(SIZES).flatMap(Object.keys)) {
        const format = new Intl.NumberFormat(language, { style: "unit", unit, unitDisplay: style });
        // A lone "m" may be metres, minutes or millions.
        for (const word of partsOf(format, "unit", [1, 2, 5])) if (word !== "m") units.set(word, measure(unit));
      }
      const format = new Intl.DateTimeFormat(language, { month: style, day: "numeric", timeZone: "UTC" });
      for (let month = 0; month < 12; month++) {
        const name = format.formatToParts(Date.UTC(2001, month, 1)).find((part) => part.type === "month")?.value;
        if (name && !/\d/.test(name)) months.set(name.toLowerCase(), month + 1);
      }
    }
    const compact = new Intl.NumberFormat(language, { notation: "compact", compactDisplay: "long" });
    for (const power of [3, 4, 6, 8, 9, 12]) {
      const scale = 10 ** power;
      if (partsOf(compact, "integer", [scale])[0] !== "1") continue;
      for (const word of partsOf(compact, "compact", [scale, 2 * scale, 5 * scale])) {
        scales.set(word, [...new Set([scale, ...(scales.get(word) ?? [])])]);
      }
    }
  }
  for (const [name, words] of Object.entries(MORE_UNITS)) {
    for (const word of words.split(" ")) units.set(word, measure(name));
  }
  for (const word of ["decade", "decades"]) units.set(word, { name: "decade", dimension: "time", sizes: [3650 * DAY] });
  return { ...numberWords(), scales, units, months };
}

let built: Lexicon | undefined;

/** Number words, units and months in the main languages, made on first use from locale data. */
export function lexicon(): Lexicon {
  built ??= build();
  return built;
}
