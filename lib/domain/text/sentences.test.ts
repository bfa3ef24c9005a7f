import fc from "fast-check";
import { expect, test } from "vitest";
import { type Range, splitSentences } from "./sentences";

const split = (text: string, keepWhole?: Range[]) =>
  splitSentences(text, keepWhole).map(({ start, end }) => text.slice(start, end));

test.each([
  [["Prices rose by 3.5 percent.", "They fell again."]],
  [["Some plans, e.g. Starter, have no backups.", "Others do."]],
  [["The U.S. Department of Commerce runs it.", "We store data in the U.S.", "It stays there."]],
  [["It follows Smith v. Jones and others.", "Nothing else applies."]],
  [
    [
      "You can verify the cache.",
      "npm never trims it.",
      "iPhones have approx. five of them, incl. spares etc. inside.",
    ],
  ],
  [["Read a[0] first.", "Then read a[1]."]],
  [["Ask Dr. Example or J. Writer.", "See No. 5 too."]],
  [["Open example.com/?q=1 and read v1.Pod now.", "Is it there?"]],
  [["He asked “Why?” and left.", "Nobody knew."]],
  [["Das gilt z. B. ab dem 1. Januar.", "Danach nicht mehr."]],
  [["Seats cost €12 incl. Support and excl. Sales Tax.", "Orders go to Nordwind Ltd. Asia or Brandt & Co. Retail."]],
  [["It is made by Nordwind Inc.", "They ship it in max. 5 days, see para. 3."]],
  [["Wir zahlen 2 Mrd. Dollar zzgl. Steuern lt. Vertrag.", "Das Büro liegt im 4. Stock.", "Es gilt bis 31. März."]],
  [["Der Umsatz lag bei 7 Mio.", "Die Prüfung folgt im 1. und 2. Halbjahr."]],
  [["The limit is 3.", "Teams may ask for more.", "Keep that in mind.", "Nobody checks."]],
  [["डेटा सुरक्षित है।", "बैकअप रोज़ होता है।"]],
])("splits %j", (sentences) => {
  expect(split(sentences.join(" "))).toEqual(sentences);
});

test("a sentence may end in a full-width stop, and the next may open with a bracket", () => {
  const sentences = ["解約後30日間はデータを保持します。", "「復元」を押してください。", "（任意）"];
  expect(split(sentences.join(""))).toEqual(sentences);
});

test("nothing is cut inside code, and code may start a sentence in lower case", () => {
  const text = "Run git add . Then stop. kubectl does the rest.";
  const code = ["git add . Then", "kubectl"].map((part) => ({
    start: text.indexOf(part),
    end: text.indexOf(part) + part.length,
  }));
  expect(split(text, code)).toEqual(["Run git add . Then stop.", "kubectl does the rest."]);
});

test("sentences are in order, trimmed, and hold all of the text", () => {
  const piece = fc.constantFrom(
    "Dr.",
    "e.g.",
    "It",
    "works",
    ".",
    "?",
    " ",
    "\n",
    "3.5",
    "。",
    "「",
    "保持",
    "”",
    "(",
    "😀",
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 40 }), (pieces) => {
      const text = pieces.join("");
      const sentences = split(text);
      expect(sentences.join("").replace(/\s/g, "")).toBe(text.replace(/\s/g, ""));
      for (const sentence of sentences) expect(sentence).toMatch(/^\S(?:.*\S)?$/s);
    }),
  );
});

test("starts a sentence at a name that begins with a digit", () => {
  expect(splitSentences("It is the law. 99designs must comply.")).toEqual([
    { start: 0, end: 14 },
    { start: 15, end: 37 },
  ]);
});
