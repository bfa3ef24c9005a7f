import type { Job } from "#lib/domain/models/call";
import { citeEachSentence } from "#lib/storm/writers/model/read-prose";

/** A prompt as the fake reads it. It knows the job only from the words, as a model would. */
export type FakePrompt = { job: Job | "test"; instructions: string; input: string };

const SIGNS: [Job, string][] = [
  ["related-topics", '{"subjects"'],
  ["personas", '{"personas"'],
  ["ask", '{"question"'],
  ["queries", '{"queries"'],
  ["answer", '{"facts"'],
  ["revise-outline", '"facts": string[]'],
  ["draft-outline", '{"sections"'],
  ["lead", '{"corrections"'],
  ["second-opinion", '{"opinions"'],
  ["judge", '{"doubts"'],
  ["section", "section's Markdown"],
];

export function jobOf(instructions: string): FakePrompt["job"] {
  return SIGNS.find(([, sign]) => instructions.includes(sign))?.[0] ?? "test";
}

export type Line = { label: string; kind: string; text: string };

/** The labelled passages, facts or sentences of a prompt. */
export function labelledLines(input: string): Line[] {
  const lines = input.matchAll(/^\[([SFN]\d+)\] (?:\((list item|step|table row|code)\) ?)?(.*)$/gm);
  return [...lines].map(([, label = "", kind = "prose", text = ""]) => ({ label, kind, text }));
}

export const PANEL = [
  ["Billing specialist", "refunds, invoices, payments"],
  ["Data steward", "retention, deletion, export"],
  ["Security officer", "access, ownership, permissions"],
  ["Support agent", "errors, troubleshooting, contact"],
  ["Legal counsel", "terms, liability, notice"],
  ["Operations engineer", "uptime, maintenance, monitoring"],
  ["New customer", "trial, signup, setup"],
  ["Reseller", "partners, transfer, discounts"],
] as const;
export const HEADINGS = [
  "What to know first",
  "How it works",
  "Limits and exceptions",
  "What happens next",
  "Special cases",
  "Getting help",
];

const field = (input: string, name: string) => new RegExp(`${name}: (.*)`).exec(input)?.[1] ?? "";
const numberAfter = (text: string, words: string) => Number(new RegExp(`${words} (\\d+)`).exec(text)?.[1] ?? 1);
const stemsOf = (text: string) => new Set(text.toLowerCase().match(/\p{L}{4,5}(?=\p{L}*)|\p{sc=Han}/gu));

function ask(input: string, focus = field(input, "Your focus")): object {
  const [topic, turn] = [field(input, "Topic"), numberAfter(input, "Ask question")];
  const matters = focus.split(/,\s*/);
  const basic = input.includes("You are: Basic fact writer");
  const matter = basic
    ? ["the basics", "the steps", "the limits"][(turn - 1) % 3]
    : matters[(turn - 1) % matters.length];
  const question = `${topic}: what ${turn > matters.length && !(basic && turn <= 3) ? `else (${turn}) ` : ""}should I know about ${matter}?`;
  return { question, queries: [`${topic} ${matter}`, topic] };
}

function answer(input: string): object {
  const wanted = stemsOf(input.slice(input.lastIndexOf("Question: ") + 10).replace(/what .*should I know about/, ""));
  const scored = labelledLines(input)
    .filter(({ kind, text }) => kind !== "code" && !text.endsWith(":"))
    .map((line) => ({ ...line, score: stemsOf(line.text).intersection(wanted).size }));
  const best = scored.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score);
  return { facts: best.slice(0, 5).map(({ label, text }) => ({ labels: [label], statement: text })) };
}

function outline(count: number, labels?: string[]): object {
  const sections = HEADINGS.slice(0, count).map((heading, index) => ({
    heading,
    scope: `${heading}.`,
    subheadings: [],
    // Dealt out like cards, so that no section belongs to one persona.
    ...(labels && { facts: labels.filter((_, at) => at % count === index) }),
  }));
  return { sections };
}

function section(input: string): string {
  const facts = labelledLines(input).filter(({ kind }) => kind !== "code");
  const subheadings = input.slice(input.lastIndexOf("Write the section")).match(/^### .*/gm) ?? [];
  const lines = facts.map(({ label, kind, text }, index) => {
    const bullet = kind === "step" ? "1. " : kind === "prose" ? "" : "- ";
    const subheading = subheadings[subheadings.length - facts.length + index];
    return `${subheading ? `${subheading}\n\n` : ""}${bullet}${citeEachSentence(text, ` [${label}]`)}`;
  });
  return lines.join("\n\n");
}

/** The body's first two sentences, with their facts. */
function lead(lines: Line[]): object[] {
  return lines
    .filter(({ label, kind }) => label.startsWith("N") && kind !== "code")
    .slice(0, 2)
    .map(({ text }) => ({ labels: text.match(/(?<=\[)F\d+/g), sentence: text.replace(/ (?:\[F\d+\])+$/, "") }));
}

/** A plausible reply to any step: it selects and copies, and invents nothing. */
export function play({ job, instructions, input }: FakePrompt): string {
  const topic = field(input, "Topic");
  const lines = labelledLines(input);
  const most = numberAfter(instructions, "Give up to");
  const replies: Record<FakePrompt["job"], () => object | string> = {
    "related-topics": () => ({ subjects: [topic, `${topic} policy`] }),
    personas: () => ({
      personas: PANEL.slice(0, numberAfter(instructions, "Choose exactly")).map(([role, focus]) => ({
        role,
        focus,
        ...ask(input, focus),
      })),
    }),
    ask: () => ask(input),
    queries: () => ({ queries: [field(input, "Question")] }),
    answer: () => answer(input),
    "draft-outline": () => outline(Math.min(3, most)),
    "revise-outline": () =>
      outline(
        Math.min(most, Math.ceil(lines.length / 3)),
        lines.map(({ label }) => label),
      ),
    section: () => section(input),
    lead: () => ({
      title: topic,
      lead: lead(lines),
      corrections: [],
      repeats: [],
    }),
    "second-opinion": () => ({ opinions: [] }),
    judge: () => ({ doubts: [] }),
    test: () => (instructions.includes("JSON") ? { colour: "blue" } : "OK"),
  };
  const reply = replies[job]();
  return typeof reply === "string" ? reply : JSON.stringify(reply);
}
