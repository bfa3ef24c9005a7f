import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { excerpt } from "#lib/domain/search/excerpt";
import { indexTerms, queryTerms } from "#lib/domain/search/search-terms";
import { detectLanguage } from "./language";
import { contentWords, stems, words } from "./words";

describe("words", () => {
  it("folds case, width and ligatures, and keeps the signs of a name", () => {
    expect(words("ＡＰＩ ﬁles in C++, C# and COVID-19")).toEqual([
      "api",
      "files",
      "in",
      "c++",
      "c#",
      "and",
      "covid",
      "19",
    ]);
  });

  it("segments scripts without spaces, and keeps combining marks", () => {
    expect(words("Podのデータを保持")).toEqual(["pod", "の", "データ", "を", "保持"]);
    expect(words("ฉันดื่มน้ำ")).toEqual(["ฉัน", "ดื่ม", "น้ำ"]);
    expect(stems("हिंदी किताब")).toEqual(["हिंदी", "किताब"]);
  });

  it("drops the stop words of the text's own language only", () => {
    expect(contentWords("Why did the war die down?")).toEqual(["war", "die", "down"]);
    expect(contentWords("Wann war die Rechnung fällig?")).toEqual(["rechnung", "fällig"]);
  });

  it("stems by the rules of a language", () => {
    expect(stems("cancelled accounts")).toEqual(stems("cancel account"));
    expect(stems("Häuser", "de")).toEqual(stems("Haus", "de"));
    expect(stems("cafe\u0301")).toEqual(stems("cafe"));
  });
});

describe("detectLanguage", () => {
  it.each([
    ["What happens when I cancel?", "en"],
    ["Was passiert, wenn ich kündige?", "de"],
    ["Comment est-ce que je ferme mon compte ?", "fr"],
    ["Kubernetes 节点的状态", "zh"],
    ["解約後30日間はデータを保持します。", "ja"],
    ["Как закрыть счёт?", "ru"],
    ["MIT licence", null],
    ["car insurance", null],
    ["Traffic costs $5 per GB. Storage costs $9 per GB.", null],
    ["404", null],
  ])("takes %s for %s", (text, language) => expect(detectLanguage(text)).toBe(language));
});

describe("search terms", () => {
  it("finds an identifier whole and by its parts", () => {
    expect(indexTerms("gracePeriodSeconds", "en")).toEqual(["graceperiodsecond", "grace", "period", "second"]);
  });

  it("searches stop words when a query has nothing else", () => {
    expect(queryTerms("to be or not", ["en"])).toEqual(["to", "be", "or", "not"]);
  });

  it("keeps a query's repeats, but counts a word once however many languages stem it alike", () => {
    expect(queryTerms("log the log file", ["en", "de"]).filter((term) => term === "log")).toHaveLength(2);
  });

  it("gives only terms that the index's tokenizer leaves whole", () => {
    fc.assert(
      fc.property(fc.string({ unit: "grapheme" }), (text) => {
        for (const term of indexTerms(text, "en")) expect(term).toMatch(/^(?:[a-z0-9+#]|\P{ASCII})+$/u);
      }),
    );
  });

  it("finds any text by its own terms", () => {
    const word = fc.constantFrom("the", "Refunds", "データ", "保持", "の", "ข้อมูล", "maxSurge", "हिंदी", "C#", "30");
    fc.assert(
      fc.property(fc.array(word, { minLength: 1 }), (parts) => {
        const text = parts.join(" ");
        expect(indexTerms(text, "en")).toEqual(expect.arrayContaining(queryTerms(text, ["en"])));
      }),
    );
  });
});

describe("excerpt", () => {
  it("shows the part that matches, and marks other forms of the query's words", () => {
    const parts = excerpt(`${"Nothing here. ".repeat(60)}Refunds take a week.`, "the refund", "en");
    expect(parts.filter(({ marked }) => marked).map(({ text }) => text)).toEqual(["Refunds"]);
    expect(parts.map(({ text }) => text).join("")).toMatch(/^….{250,330}a week\.$/);
  });
});
