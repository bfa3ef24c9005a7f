import { describe, expect, it } from "vitest";
import { readEvents } from "#db/runs/events";
import type { FakeRequest } from "#e2e/fakes/openai";
import { labelledLines } from "#e2e/fakes/play";
import { approved, modelRun, resumed, useFakeModel } from "#e2e/harness/model-run";
import { claimsOf } from "#lib/domain/article/body";
import { viewOf } from "#lib/domain/run/run-view";
import { numberedMarkdown } from "#lib/export/markdown";

const PAGES = {
  "retention.md": `# Data retention

Cancelled accounts have their data kept for 30 days. However, data under a legal hold is kept until the hold ends.

## Backups

The data of cancelled accounts is erased from backups within 60 days.
`,
};
const BRIEF = { topic: "Data retention for cancelled accounts", perspectives: 0, turns: 1 };

const labelOf = (input: string, words: string, letter = "F") =>
  labelledLines(input).find(({ label, text }) => label.startsWith(letter) && text.includes(words))?.label;
const everyLine = (input: string) =>
  JSON.stringify({ facts: labelledLines(input).map(({ label, text }) => ({ labels: [label], statement: text })) });

/** Every line that the expert reads is a fact, and all are in one section. */
async function write(
  replies: Record<string, (request: FakeRequest) => string | object | undefined>,
  pages = PAGES,
  brief = {},
) {
  const all = {
    answer: ({ input }) => everyLine(input),
    "revise-outline": ({ input }) => ({
      sections: [
        { heading: "Retention", scope: "", subheadings: [], facts: labelledLines(input).map(({ label }) => label) },
      ],
    }),
    ...replies,
  };
  const fake = await useFakeModel({
    reply(request) {
      const reply = all[request.job]?.(request);
      return typeof reply === "object" ? JSON.stringify(reply) : reply;
    },
  });
  const ended = await modelRun({ ...BRIEF, ...brief }, pages);
  const inputsOf = (job: string) => fake.requests.filter((one) => one.job === job).map(({ input }) => input);
  const texts = claimsOf(ended.article?.sections.slice(1) ?? []).map(({ sentence }) => sentence.text);
  return { ...ended, inputsOf, texts };
}

describe("the expert", () => {
  const filler = (count: number) =>
    Array.from({ length: count }, (_, at) => `Clause ${at} binds whoever signed the order form.`);
  const terms = `# Terms\n\nData retention for cancelled accounts works as follows. ${filler(18).join(" ")}\n\n*Customers in Norway:*\n\nYou may ask for erasure at once.\n\n## Fees\n\nFees are due monthly.\n`;

  it("reads a hit's section, gives more than 8 facts, and each reaches the writer with its label", async () => {
    const { inputsOf, article } = await write({}, { "terms.md": terms }, { topK: 1 });
    expect(inputsOf("answer")[0]).not.toContain("Fees are due");
    expect(article?.research.turns[0]?.facts.length).toBeGreaterThan(18);
    expect(article?.research.turns[0]?.queries[0]).toBe(BRIEF.topic);
    for (const job of ["answer", "section", "lead"])
      expect(inputsOf(job)[0]).toMatch(/Under: Customers in Norway\n(?:\[.*\n)?\[[SF]\d+\] You may ask for erasure/);
  });

  it("quotes a rule with its exception, and an example with its outcome", async () => {
    const example = "For example, you cancel an account in May. Nothing happens at first. Its data goes in June.";
    const { article } = await write(
      {
        answer: ({ input }) => ({
          facts: ["30 days", "For example"].map((words) => ({ labels: [labelOf(input, words, "S")], statement: "" })),
        }),
      },
      { "retention.md": `${PAGES["retention.md"]}\n${example}\n` },
    );
    expect(article?.research.turns[0]?.facts.map(({ quote }) => quote)).toEqual([
      expect.stringMatching(/30 days.*legal hold/),
      example,
    ]);
  });
});

it("shows interviewers whole answers and the others' questions, the same after a pause", async () => {
  const long = `Data is kept ${"for a good while and ".repeat(20)}then erased.`;
  const pages = {
    "a.md": `# Data retention for cancelled accounts\n\n${long} ${long.replace("Data", "Mail")} Logs go last.`,
  };
  let isDown = true;
  const fake = await useFakeModel({
    reply({ job, input }) {
      if (job === "answer") return everyLine(input);
      if (isDown && input.includes("You are: Data steward")) return { status: 401, error: { message: "Wrong key" } };
    },
  });
  const paused = await modelRun({ ...BRIEF, perspectives: 2, turns: 2 }, pages);
  expect(paused.run.status).toBe("paused");
  isDown = false;
  const { article } = await resumed(paused);

  const prompts = fake.requests
    .filter(({ input }) => input.includes("You are: Data steward"))
    .map(({ input }) => input);
  expect(prompts).toEqual([prompts[0], prompts[0]]);
  expect(prompts[0]).toContain("Logs go last.");
  const earlier = article?.research.turns.filter(
    ({ personaId, turn }) => personaId === "p0" || (personaId === "p1" && turn === 1),
  );
  expect(prompts[0]?.match(/(?<=^Another editor: ).*/gm)?.sort()).toEqual(earlier?.map(({ text }) => text).sort());
});

describe("a failed sentence", () => {
  const drafting = (days: (reAsk: boolean) => number) => ({
    section: ({ input, reAsk }) => `Your data stays for ${days(reAsk)} days. [${labelOf(input, "30 days")}]`,
  });

  it("goes back to the writer with its draft and the reason", async () => {
    const { inputsOf, texts, article } = await write(drafting((reAsk) => (reAsk ? 30 : 90)));
    expect(inputsOf("section")[1]).toMatch(
      /<draft>\nYour data stays for 90 days\. \[F\d\]\n<\/draft>[\s\S]*“90 days”.*“30 days”/,
    );
    expect([texts, article?.heldBack]).toEqual([["Your data stays for 30 days."], []]);
  });

  it("gives way to its fact's quotation if it fails again", async () => {
    const { inputsOf, article } = await write(drafting(() => 90));
    expect(inputsOf("section")).toHaveLength(2);
    expect(numberedMarkdown(article)).toContain(
      "> **Data retention:** Cancelled accounts have their data kept for 30 days.",
    );
  });
});

it("lets the closing step bring in an exception, explain two figures and remove a repeat, but invent nothing", async () => {
  const { texts, article, warnings } = await write({
    section: ({ input }) =>
      `Data stays for 30 days. [${labelOf(input, "30 days")}]\n\nData goes within 60 days. [${labelOf(input, "60 days")}]\n\nFor 30 days, we hold on to everything. [${labelOf(input, "30 days")}]`,
    lead({ input }) {
      const [rule, hold, backups] = ["30 days", "legal hold", "60 days"].map((words) => labelOf(input, words));
      return {
        corrections: [
          {
            replace: "N2",
            with: [{ labels: [backups], sentence: "Backups take longer, and are erased within 60 days." }],
          },
          { replace: "N1", with: [{ labels: [rule], sentence: "Data stays for 45 days." }] },
        ],
        repeats: [["N1", "N3"]],
        title: "Retention",
        lead: [{ labels: [rule, hold], sentence: "Data stays for 30 days, or until a legal hold ends." }],
      };
    },
  });
  expect(texts).toEqual(["Data stays for 30 days.", "Backups take longer, and are erased within 60 days."]);
  expect(claimsOf(article?.sections ?? [])[0]?.sentence.factIds).toHaveLength(2);
  expect(warnings).toContainEqual(expect.stringContaining("Look at “Data stays for 30 days.”"));
});

describe("a model's prompts", () => {
  const steps = `# Data retention for cancelled accounts

Accounts at Norvik keep their data for 30 days. Cancelled accounts then lose it.

To erase the data of cancelled accounts sooner:

1. Stop the service.
2. Run the eraser.

   \`\`\`
   erase --all
   erase --logs
   \`\`\`
`;

  it("name the publisher, plan a procedure as one, show the same words once, and close with the code", async () => {
    const { inputsOf } = await write(
      {
        answer({ input }) {
          const [first, second, step] = ["30 days", "then lose", "Stop the"].map((words) => labelOf(input, words, "S"));
          return { facts: [[first], [first, second], [step]].map((labels) => ({ labels, statement: "" })) };
        },
        section: ({ input }) =>
          `| Data | Kept |\n|---|---|\n| Accounts | 30 days [${labelOf(input, "30 days")}] |\n\n1. Stop the service. [${labelOf(input, "Stop the")}]\n2. Run the eraser. [${labelOf(input, "Run the")}]\n\n\`\`\`\nerase --all\nerase --logs\n\`\`\`\n[${labelledLines(input).find(({ kind }) => kind === "code")?.label}]`,
      },
      { "steps.md": steps },
      { turns: 2 },
    );
    expect(inputsOf("ask")[0]).toContain("commonest names: Norvik");
    expect(inputsOf("ask")[1]).toContain("Stop the service.");
    expect(inputsOf("ask")[1]).not.toContain("erase --all");
    expect(labelledLines(inputsOf("revise-outline")[0]).map(({ text }) => text)).toEqual([
      expect.stringMatching(/30 days.*then lose/),
      expect.stringMatching(/^Procedure: .*Stop the service\. Run the eraser\. \(/),
    ]);
    expect(inputsOf("lead")[0]).toMatch(/\[N\d\] \(table row.*30 days \[F1\]/);
    expect(inputsOf("lead")[0]).toMatch(/\[N\d\] \(code.*erase --all.*\[F\d\]/);
  });

  it("are not sent again for a condition in other words", async () => {
    const { inputsOf } = await write(
      { section: ({ input }) => `Data retention stops with backups off. [${labelOf(input, "turn backups off")}]` },
      { "a.md": "# Data retention for cancelled accounts\n\nData retention will stop if you turn backups off." },
    );
    expect(inputsOf("section")).toHaveLength(1);
  });
});

describe("an approved outline", () => {
  const added = (heading: string) => ({ heading, scope: "", subheadings: [], factIds: [] });
  const headingsOf = ({ article }) => article.sections.filter(({ level }) => level === 2).map(({ heading }) => heading);

  it("has every section written when added ones want the same facts, however short the article", async () => {
    await useFakeModel();
    const waiting = await modelRun({
      topic: "What happens when a payment fails",
      writer: "quoting",
      stopAtOutline: true,
      words: 200,
    });
    const proposed = viewOf(await readEvents(waiting.run.id)).revisedOutline ?? [];
    const outline = [...proposed, added("Suspension"), added("Chargebacks"), added("Failed payments")];
    expect(headingsOf(await approved(waiting, outline))).toEqual(outline.map(({ heading }) => heading));
  });

  it("that matches no fact goes back to its stop with the reason", async () => {
    const waiting = await write({}, PAGES, { stopAtOutline: true });
    const returned = await approved(waiting, [added("Volcanoes")]);
    expect(returned.run).toMatchObject({
      status: "waiting",
      message: expect.stringContaining("nothing for “Volcanoes”"),
    });
    const proposed = viewOf(await readEvents(returned.run.id)).revisedOutline ?? [];
    expect(headingsOf(await approved(returned, [...proposed, added("Backups")]))).toEqual(["Retention", "Backups"]);
  });
});
