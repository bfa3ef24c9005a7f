import type { Definition, Nodes, Parents, Root } from "mdast";
import type { Section } from "#lib/domain/article/body";
import { Problem } from "../problem";
import { sectionsOf } from "../prose/parse-prose";
import { proseMarkdown } from "../prose/prose-markdown";
import { citedBy, readMarkdown } from "../prose/syntax";

const everyNode = (node: Nodes): Nodes[] => [node, ...("children" in node ? node.children.flatMap(everyNode) : [])];

/** Each reference-style link or image takes its address, and the definitions that were used for that go. */
export function readTyped(markdown: string): Root {
  const root = readMarkdown(markdown, { definitions: true });
  const nodes = everyNode(root);
  const definitions = Map.groupBy(
    nodes.filter((node) => node.type === "definition"),
    ({ identifier }) => identifier,
  );
  const used = new Set<Nodes>();
  for (const node of nodes) {
    if (node.type !== "linkReference" && node.type !== "imageReference") continue;
    const [definition] = definitions.get(node.identifier) as [Definition];
    const { url, title } = definition;
    used.add(definition);
    Object.assign(node, { type: node.type === "linkReference" ? "link" : "image", url, title });
  }
  for (const node of nodes) if ("children" in node) node.children = node.children.filter((one) => !used.has(one)) as [];
  return root;
}

export const typedSections = (markdown: string): Section[] => sectionsOf(readTyped(markdown));

/** What to tell someone whose text would lose each of the things that Markdown can say of a character. */
const ADVICE = {
  heading: "an article has two levels of heading below its title. Use ## or ###",
  title: "a link or picture cannot keep a title in quotation marks. Take the title out",
  link: "a link can stand only in a sentence or a table row, and its address must be https://, http://, mailto: or relative",
  picture:
    "a picture can stand only in a sentence or a table row, and its address must be https://, http:// or relative",
  style: "bold, italics or code cannot be kept in this place, such as a heading, a label or a table’s header",
  quotation: "a quotation cannot stand inside another, or hold a heading",
  list: "every list item must begin with a sentence of its own, and cannot hold a heading",
  alignment: "a table’s columns cannot be aligned. Take the colons out of the line below its header",
  block: "this cannot be kept as it is written. Write it as a paragraph, a list, a table or a code block",
} as const;

const LOST_NODES: Record<string, string> = {
  thematicBreak: "an article has no horizontal rules. Take it out, or start a section with ##",
  definition: "no link uses this definition. Use it, or take it out",
};

type Setting = Partial<Record<keyof typeof ADVICE, string>>;
/** A character, or a node without any, with all that Markdown says of it. */
type Atom = { value: string; setting: Setting; line: number };

function settingIn(node: Nodes, parent: Parents | undefined, outer: Setting): Setting {
  const add = (name: keyof Setting, value: unknown) => ({ ...outer, [name]: `${outer[name] ?? ""}/${value}` });
  const place = () => ((parent?.children ?? []) as Nodes[]).indexOf(node);
  if (node.type === "heading") return add("heading", node.depth);
  if (node.type === "blockquote") return add("quotation", ">");
  if (node.type === "link") return { ...add("link", node.url), title: node.title || outer.title };
  if (node.type === "image") return { ...add("picture", node.url), title: node.title || outer.title };
  if (node.type === "code") return add("block", `code ${node.lang ?? ""} ${node.meta ?? ""}`);
  if (node.type === "table") return add("alignment", node.align?.join("") ?? "");
  if (node.type === "tableCell") return add("block", place());
  if (node.type === "listItem" && parent?.type === "list")
    return add("list", parent.ordered ? (parent.start ?? 1) + place() : "-");
  if (node.type !== "strong" && node.type !== "emphasis" && node.type !== "inlineCode") return outer;
  return { ...outer, style: [...new Set([...(outer.style?.split(" ") ?? []), node.type])].sort().join(" ") };
}

function atomsOf(node: Nodes, parent?: Parents, outer: Setting = {}): Atom[] {
  const setting = settingIn(node, parent, outer);
  const line = node.position?.start.line ?? 1;
  if ("children" in node) return node.children.flatMap((child) => atomsOf(child, node, setting));
  if (node.type === "sign" || node.type === "break") return [];
  if (node.type === "image") return [{ value: `image ${node.alt?.replace(/\s/g, "")}`, setting, line }];
  if (!("value" in node)) return [{ value: node.type, setting, line }];
  // Spacing, and the punctuation of a label or between two citations, are rewritten without any loss.
  const words = node.value.match(/[^\s,;:：]/gu) ?? [];
  return words.map((value) => ({ value, setting, line }));
}

function lossBetween(typed: Atom, kept: Atom | undefined): string | undefined {
  if (typed.value !== kept?.value)
    return LOST_NODES[typed.value] ?? ADVICE[typed.setting.picture ? "picture" : "block"];
  const names = Object.keys(ADVICE) as (keyof Setting)[];
  const lost = names.find((name) => typed.setting[name] !== kept.setting[name]);
  return lost && ADVICE[lost];
}

/**
 * Refuses a text that would not read the same once saved as `sections`. It compares what was typed with what would be
 * loaded again, so it needs no list of the things that an article can hold.
 */
export function assertKept(markdown: string, sections: Section[]): void {
  const refusal = (line: number, advice: string) => {
    const words =
      markdown
        .split(/\r\n?|\n/)
        [line - 1]?.replace(/\[@\w+\]/g, "")
        .trim() ?? "";
    const opening = words.length > 50 ? `${words.slice(0, 50)}…` : words;
    return new Problem("invalid", `Nothing was saved. Line ${line}, “${opening}”: ${advice}.`);
  };
  const [typed, loaded] = [readTyped(markdown), readTyped(proseMarkdown(sections))];
  const kept = atomsOf(loaded);
  for (const [index, atom] of atomsOf(typed).entries()) {
    const advice = lossBetween(atom, kept[index]);
    if (advice) throw refusal(atom.line, advice);
  }
  const signs = (root: Root) => everyNode(root).filter((node) => node.type === "sign");
  const cited = new Set(signs(loaded).flatMap(citedBy));
  const stray = signs(typed).find((sign) => citedBy(sign).some((factId) => !cited.has(factId)));
  if (stray) throw refusal(stray.position?.start.line ?? 1, "a citation must stand in a sentence or a table row");
}
