// How many altered sentences the checker flags, and how many faithful ones it passes.
// Usage: npm run bench -- altered-sentences [HANDBOOK_FOLDER]. The rewordings are for the sample handbook only.
import { checkClaims } from "#lib/checking/check-claims";
import { scopeOf } from "#lib/domain/run/research";
import { handbookSentences, type Rewording, rewordings, SAMPLE } from "./handbook-sentences";

const MOST_OF_A_KIND = 100;
const MONTHS = "January February March April May June July August September October November December".split(" ");
const UNITS: Record<string, string> = {
  second: "minute",
  minute: "hour",
  hour: "day",
  day: "week",
  week: "month",
  month: "year",
  year: "month",
  MB: "GB",
  GB: "TB",
  TB: "GB",
};
const NUMBERS = "two three four five six seven eight nine ten two".split(" ");
const anyOf = (words: string[]) => new RegExp(`\\b(?:${words.join("|")})\\b`);
const next = (words: string[]) => (word: string) => words[(words.indexOf(word) + 1) % words.length] ?? word;

/** Each changes a sentence's meaning in one place, or leaves it as it is if it has no such place. */
const ALTERATIONS: Record<string, (text: string) => string> = {
  figure: (text) =>
    /(?<![\w./-])\d{1,3}\b/.test(text)
      ? text.replace(/(?<![\w./-])\d{1,3}\b/, (digits) => String(Number(digits) * 2 + 1))
      : text.replace(anyOf(NUMBERS), next(NUMBERS)),
  unit: (text) =>
    text.replace(
      new RegExp(`(?<=\\d[ -](?:business )?)(?:${Object.keys(UNITS).join("|")})(?=s?\\b)`),
      (unit) => UNITS[unit] ?? unit,
    ),
  date: (text) =>
    text.replace(new RegExp(`${anyOf(MONTHS).source}(?= \\d)|\\b(?:19|20)\\d\\d\\b`), (part) =>
      MONTHS.includes(part) ? next(MONTHS)(part) : String(Number(part) + 1),
    ),
  "negation added": (text) =>
    /\b(?:not|no|never|cannot)\b|n['’]t/i.test(text)
      ? text
      : text.replace(/(?<= )(?:is|are|can|will|must) (?!you|we)/, "$&not "),
  "negation removed": (text) => text.replace(/(?<=\bcan)not\b| (?:not|never)\b(?! only)/, ""),
};

async function report(name: string, cases: Rewording[], shouldPass: boolean): Promise<void> {
  if (cases.length === 0) return console.log(`${name}: no cases`);
  const claims = cases.map(({ sentence, source }) => ({
    claim: sentence,
    evidence: source.fact.quote,
    scope: scopeOf(source).join("\n"),
  }));
  const judgements = await checkClaims(claims);
  const skipped = judgements.find(({ verdict }) => verdict === "unchecked");
  if (skipped) throw new Error(skipped.reason);
  const wrong = judgements.flatMap(({ verdict, score, reason }, index) =>
    (verdict === "supported" || verdict === "quoted") === shouldPass
      ? []
      : [`  ${cases[index]?.sentence} (${score}: ${reason})`],
  );
  const right = cases.length - wrong.length;
  console.log(
    `${name}: ${right} of ${cases.length} ${shouldPass ? "pass" : "flagged"} (${((100 * right) / cases.length).toFixed(1)}%)`,
  );
  for (const line of wrong) console.error(line);
}

const [folder = SAMPLE] = process.argv.slice(2);
const { evidence } = await handbookSentences(folder);
const originals = evidence.map((source) => ({ sentence: source.fact.quote, source }));
const altered = (cases: Rewording[], alter: (text: string) => string) =>
  cases
    .filter(({ sentence }) => alter(sentence) !== sentence)
    .filter((_, index, all) => index % Math.ceil(all.length / MOST_OF_A_KIND) === 0)
    .map(({ sentence, source }) => ({ sentence: alter(sentence), source }));

for (const [kind, alter] of Object.entries(ALTERATIONS)) await report(kind, altered(originals, alter), false);
if (folder === SAMPLE) {
  const faithful = rewordings("faithful", evidence);
  await report("faithful paraphrases", faithful, true);
  await report(
    "paraphrases altered by script",
    Object.values(ALTERATIONS).flatMap((alter) => altered(faithful, alter)),
    false,
  );
  await report("other distortions", rewordings("distorted", evidence), false);
}
