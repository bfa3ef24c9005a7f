import fc from "fast-check";
import { expect, test } from "vitest";
import { briefSchema } from "./brief";
import { BRIEF_LABELS, briefFromForm, briefSoFar } from "./brief-form";

function formOf(fields: Record<string, string | string[]>): FormData {
  const form = new FormData();
  for (const [name, values] of Object.entries(fields)) for (const value of [values].flat()) form.append(name, value);
  return form;
}

test("an empty field takes its default, and zero personas is not taken for empty", () => {
  const brief = briefFromForm(formOf({ topic: " C# ", words: "", language: " ", spendingCap: "", perspectives: "0" }));
  expect(brief).toEqual(briefSchema.parse({ topic: "C#", perspectives: 0 }));
});

test("lists are read as people type and paste them", () => {
  const brief = briefFromForm(
    formOf({
      topic: "Cancelling",
      outline: "## Before, during and after\r\n\r\n2. Your data\r\n- 30 days later\r\n3.5 percent fee",
      disciplines: "billing, data handling、法務,",
      allowDomains: "example.com, docs.example.org example.net",
      leaveOut: ["refunds, old.md", "a.md"],
    }),
  );
  expect(brief.outline).toEqual(["Before, during and after", "Your data", "30 days later", "3.5 percent fee"]);
  expect(brief.disciplines).toEqual(["billing", "data handling", "法務"]);
  expect(brief.allowDomains).toEqual(["example.com", "docs.example.org", "example.net"]);
  expect(brief.leaveOut).toEqual(["refunds, old.md", "a.md"]);
});

test("a note that fills its box is not refused for the line breaks that a browser doubles", () => {
  expect(briefFromForm(formOf({ topic: "x", purpose: "a\r\n".repeat(1000) })).purpose).toHaveLength(1999);
});

test("a refusal names each field by its label, with the limit", () => {
  const form = formOf({ topic: " ", outline: "Heading\n".repeat(13), language: "not a language" });
  expect(() => briefFromForm(form)).toThrow(
    "Topic: Type a topic. Your own outline: Use at most 12 entries. Output language: Use a language code such as en, de or ja.",
  );
});

test("an over-long outline entry is named, and not taken for the topic", () => {
  expect(() => briefFromForm(formOf({ topic: "x", outline: `Short\n${"long ".repeat(70)}`, words: "5" }))).toThrow(
    /^Your own outline, entry 2: Use at most 300 characters\. Length in words: Use at least 100\.$/,
  );
});

test("the estimate gets a whole brief whatever is typed, and keeps the valid fields", () => {
  const fields = fc.dictionary(fc.constantFrom(...Object.keys(BRIEF_LABELS)), fc.string({ unit: "grapheme" }));
  fc.assert(
    fc.property(fields, (typed) => {
      const brief = briefSoFar(formOf({ ...typed, turns: "5" }));
      expect(briefSchema.parse(brief).turns).toBe(5);
    }),
    { seed: 6 },
  );
});
