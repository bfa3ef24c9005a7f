import { HEADINGS, PANEL } from "#e2e/fakes/play";

const FACTS_AN_ANSWER = 5;

/** The first sentences of the numbered passages in a prompt, each with its citation. */
function cited(prompt: string, count: number): string {
  const passages = [...prompt.matchAll(/^\[(\d+)\]:?\s((?:.+\n)+)/gm)];
  const sentences = passages.flatMap(([, number, text = ""]) =>
    text
      .split(/(?<=\.)\s+/)
      .flatMap((sentence) => (sentence.trim().endsWith(".") ? `${sentence.trim()}[${number}]` : [])),
  );
  return sentences.slice(0, count).join(" ");
}

const lastField = (prompt: string, name: string) =>
  [...prompt.matchAll(new RegExp(`${name}:\\s*(.*)`, "g"))].at(-1)?.[1]?.trim() ?? "";

/** Answers knowledge-storm's prompts as the fake answers Stormdesk's: the same panel and headings, and copied sentences. */
export function referenceReply(prompt: string, topic: string): string {
  const reasoned = (field: string, text: string) => `answer.\n\n${field}: ${text}`;
  if (prompt.includes("list the urls")) return reasoned("Related Topics", `${topic} policy`);
  if (prompt.includes("group of Wikipedia editors")) {
    return reasoned("Personas", PANEL.map(([role, focus], at) => `${at + 1}. ${role}: ${focus}`).join("\n"));
  }
  if (prompt.includes("Ask good questions")) {
    const persona = lastField(prompt, "besides being a Wikipedia writer");
    const matters = PANEL.find(([role]) => persona.startsWith(role))?.[1].split(", ") ?? [
      "the basics",
      "the steps",
      "the limits",
    ];
    return reasoned(
      "Question",
      `${topic}: what should I know about ${matters[prompt.split("\nExpert: ").length - 1]}?`,
    );
  }
  if (prompt.includes("search box")) return `- ${lastField(prompt, "Question you want to answer")}\n- ${topic}`;
  if (prompt.includes("Gathered information:")) return cited(prompt, FACTS_AN_ANSWER);
  if (prompt.includes("page outline")) return HEADINGS.map((heading) => `# ${heading}`).join("\n");
  if (prompt.includes("Write a Wikipedia section"))
    return `# ${lastField(prompt, "The section you need to write")}\n${cited(prompt, FACTS_AN_ANSWER)}`;
  return `${topic} is described below.[1]`;
}
