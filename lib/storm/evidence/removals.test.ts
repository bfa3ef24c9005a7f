import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { claimsOf, type Section, withUniqueIds } from "#lib/domain/article/body";
import { structuresOf } from "#lib/domain/article/structures";
import { parseProse } from "#lib/domain/prose/parse-prose";
import { quoteLongCopies } from "./copies";
import { deduplicate } from "./deduplicate";
import { withDistinctHeadings } from "./headings";
import { holdBack } from "./hold-back";
import { fitLength } from "./length";
import { dropEmptySections } from "./tidy";

/** A line a sentence, and the lines that each one says something else without. `$` is where its own words go. */
const SHAPES = {
  plain: { lines: ["Note $."], needs: [[]] },
  list: {
    lines: ["Pick $:\n", "- First $.", "- Second $."],
    needs: [
      [1, 2],
      [0, 2],
      [0, 1],
    ],
  },
  nested: { lines: ["- Parent $.", "  - Child $.", "  - Twin $."], needs: [[], [0, 2], [0, 1]] },
  steps: {
    lines: ["Follow $:\n", "1. Open $.", "2. Close $."],
    needs: [
      [1, 2],
      [0, 2],
      [0, 1],
    ],
  },
  table: {
    lines: ["Compare $:\n\n| Name |\n| --- |", "| Upper $ |", "| Lower $ |"],
    needs: [
      [1, 2],
      [0, 2],
      [0, 1],
    ],
  },
  exception: { lines: ["Rule $.\n", "However, limit $."], needs: [[1], [0]] },
  pointer: { lines: ["Claim $.", "This covers $."], needs: [[], [0]] },
  example: { lines: ["Charge $.", "For example, buy $.", "You pay $."], needs: [[], [0, 2], [1]] },
};
const nameOf = (...numbers: number[]) => `w${numbers.map((number) => String.fromCharCode(97 + number)).join("")}`;

function factFor(id: string, text: string) {
  const unit = { kind: "prose", start: 0, end: text.length, block: 0, depth: 0, leadIn: null, procedure: null };
  const document = { id, title: "Policy", url: null };
  const passage = { id, text, spans: [], headings: [], ordinal: 0, units: [unit], document };
  return { passage, fact: { id, passageId: id, statement: text, quote: text, start: 0, end: text.length } };
}

const flaw = fc.constantFrom("none", "none", "none", "figure", "uncited");
const piece = fc.record({ shape: fc.constantFrom(...Object.keys(SHAPES)), flaws: fc.tuple(flaw, flaw, flaw) });
const plans = fc.array(fc.array(piece, { minLength: 1, maxLength: 4 }), { minLength: 1, maxLength: 3 });

/** Each sentence has a word of its own, which its fact's quote has too. */
function draft(plan, flawed = false) {
  const sentences = [];
  const markdown = plan.map((pieces, part) => {
    const texts = pieces.map(({ shape, flaws }, place) => {
      const lines = SHAPES[shape].lines.map((line, at) => {
        const name = nameOf(part, place, at);
        const own = flawed ? flaws[at] : "none";
        const needs = SHAPES[shape].needs[at].map((other) => nameOf(part, place, other));
        sentences.push({ name, needs, flaw: own });
        const cited = own === "uncited" ? "" : `[@${name}]`;
        return line.replace(/\$([.:]?)/, `${name}${own === "figure" ? " for 45 days" : ""}$1${cited}`);
      });
      return `${shape === "nested" ? `Opening ${nameOf(part, place)}.[@opening]\n\n` : ""}${lines.join("\n")}`;
    });
    return `## Part ${nameOf(part)}\n\n${texts.join("\n\n")}`;
  });
  const evidence = [...sentences, { name: "opening" }].map(({ name }) => factFor(name, `Source says ${name}.`));
  return { sections: withUniqueIds(parseProse(markdown.join("\n\n")).slice(1)), sentences, evidence };
}

const textsOf = (sections: Section[]) =>
  sections.flatMap(({ blocks }) => blocks.flatMap((block) => block.sentences.map(({ text }) => text)));
const hasDrafted = (sections: Section[], name: string) =>
  textsOf(sections).some((text) => text.includes(name) && !text.startsWith("Source"));

function expectWhole(sections: Section[], sentences) {
  for (const { name, needs } of sentences.filter(({ name }) => hasDrafted(sections, name)))
    expect(
      needs.filter((other) => !hasDrafted(sections, other)),
      `what ${name} needs`,
    ).toEqual([]);
}
const SEEDED = { seed: 13, numRuns: 60 };

describe("no removal leaves a structure broken", () => {
  it("in a cut to any length, which keeps every chosen section and lists what it took", () => {
    fc.assert(
      fc.property(plans, fc.integer({ min: 1, max: 60 }), fc.boolean(), (plan, words, keepsSections) => {
        const { sections, sentences, evidence } = draft(plan);
        const cut = fitLength(sections, { words, keepsSections }, evidence);
        expectWhole(cut.sections, sentences);
        expect(claimsOf(cut.sections).length + cut.heldBack.length).toBe(claimsOf(sections).length);
        if (keepsSections) expect(cut.sections).toHaveLength(plan.length);
        for (const { heading } of cut.heldBack) expect(cut.warnings.join()).toContain(heading);
      }),
      SEEDED,
    );
  });

  it("when any sentences are called repeats", () => {
    fc.assert(
      fc.property(plans, fc.nat(), (plan, first) => {
        const { sections, sentences, evidence } = draft(plan);
        // On one fact, nothing but its structure speaks for a sentence.
        for (const { sentence } of claimsOf(sections)) sentence.factIds = ["opening"];
        const ids = claimsOf(sections).map(({ sentence }) => sentence.id);
        expectWhole(deduplicate(sections, [[ids[first % ids.length], ...ids]], evidence), sentences);
      }),
      SEEDED,
    );
  });

  it("when any sentences fail: what has evidence stays or is quoted, and nothing leans on what is gone", () => {
    fc.assert(
      fc.property(plans, (plan) => {
        const { sections, sentences, evidence } = draft(plan, true);
        const kept = dropEmptySections(holdBack(sections, evidence).sections);
        const text = textsOf(kept).join("\n");
        expect(text).not.toContain("45");
        for (const { name, flaw, needs } of sentences) {
          if (flaw !== "uncited") expect(text).toContain(name);
          // An uncited exception or outcome is an invention, and what came before it is true without it.
          const isListed =
            needs.length > 1 && !textsOf(sections).some((one) => one.includes(name) && one.startsWith("For example"));
          const owed = needs.filter((other) => isListed || other < name);
          if (hasDrafted(kept, name)) for (const other of owed) expect(text).toContain(other);
        }
      }),
      SEEDED,
    );
  });
});

it("finds each kind of structure, and no more", () => {
  const shapes = Object.keys(SHAPES).filter((shape) => shape !== "nested");
  const [section] = draft([shapes.map((shape) => ({ shape }))]).sections;
  expect(structuresOf(section).map(({ length }) => length)).toEqual(shapes.map((shape) => SHAPES[shape].lines.length));
});

it("sets a long copied run as a quotation, and leaves a short one", () => {
  const long = "We keep the files of a closed account in cold storage for as long as the law of its country demands.";
  const more = "After that we erase them from every server and every backup that we hold.";
  const evidence = [factFor("a", `${long} ${more}`), factFor("b", "Invoices are sent by email.")];
  const drafted = parseProse(
    `Files outlive an account.[@a] ${long}[@a] ${more}[@a] Ask us.[@b] Invoices are sent by email.[@b]`,
  );
  const [{ blocks }] = quoteLongCopies(drafted, evidence);
  expect(blocks.map(({ quotation, sentences }) => [quotation, sentences.length])).toEqual([
    [undefined, 1],
    [true, 2],
    [undefined, 2],
  ]);
});

it("gives no heading twice", () => {
  const headings = ["## Plans", "### Limits", "### Prices", "### limits", "## Refunds", "### Limits", "### Plans"];
  const sections = withDistinctHeadings(
    parseProse(headings.map((heading) => `${heading}\n\nText.`).join("\n\n")).slice(1),
  );
  expect(sections.map(({ heading }) => heading)).toEqual([
    "Plans",
    "Limits",
    "Prices",
    "Refunds",
    "Refunds: Limits",
    "Refunds: Plans",
  ]);
  expect(claimsOf(sections)).toHaveLength(headings.length);
});
