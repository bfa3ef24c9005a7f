import { parse } from "yaml";

const FRONT_MATTER = /^\s*(---|\+\+\+)[ \t]*\n(?=\s*(?:#.*\n\s*)*[\w"'-]+ *[:=]|\1)([\s\S]*?)^(?:\1|\.\.\.)[ \t]*$/m;

export function splitFrontMatter(text: string): { fields: Record<string, unknown>; body: string } {
  const match = FRONT_MATTER.exec(text);
  if (!match || text.slice(0, match.index).trim()) return { fields: {}, body: text };
  const body = text.slice(match.index + match[0].length);
  try {
    if (match[1] === "---") return { fields: { ...parse(match[2] ?? "", { logLevel: "error" }) }, body };
  } catch {
    // Site generators accept front matter that YAML does not; its simple lines are still of use.
  }
  const lines = (match[2] ?? "").matchAll(/^(\w+) *[:=] *["']?(.*?)["']?$/gm);
  return { fields: Object.fromEntries([...lines].map(([, name, value]) => [name, value])), body };
}
