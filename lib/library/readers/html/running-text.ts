import { type AnyNode, type Element, isTag, isText } from "domhandler";
import { DomUtils } from "htmlparser2";
import type { RichText, Span } from "#lib/domain/text/rich-text";
import { InlineText } from "../inline-text";
import { BLOCK_ELEMENTS, childElements, iconLabel, isUnread, scriptOf, taskBox } from "./elements";
import { mathText } from "./mathml";

const SPANS = new Map<string, Span["kind"]>([
  ["a", "link"],
  ["b", "strong"],
  ["strong", "strong"],
  ["i", "emphasis"],
  ["em", "emphasis"],
  ["code", "code"],
  ["kbd", "code"],
  ["samp", "code"],
  ["tt", "code"],
]);

/** Where text is being written, and how to write an element's children there. */
export type Flow = { line: InlineText; within?: "cell" | "heading"; write(nodes: AnyNode[]): void };

/** Nothing for an embedded picture, or for an address that a template would have filled in. */
const targetOf = (href = "") => (/^data:|\ue002|%EE%80%82/i.test(href) ? undefined : href.trim());

function hasTextBeside({ prev, next }: Element): boolean {
  return [prev, prev?.prev, next, next?.next].some((node) => node && DomUtils.textContent(node).trim());
}

function writeIcon(element: Element, { line, within }: Flow): void {
  const label = iconLabel(element);
  if (element.name === "img") {
    // A picture's description is not the author's prose; in a cell of its own it is the value.
    const stands = (within === "cell" && !hasTextBeside(element)) || /^\p{Extended_Pictographic}/u.test(label);
    line.mark("image", targetOf(element.attribs.src), () => line.add(stands ? label : ""));
    return;
  }
  // An icon beside a button's or a link's own words adds nothing to them.
  const decorates = hasTextBeside(element) && SPANS.has((element.parent as Element | null)?.name ?? "");
  if (!decorates && within !== "heading") line.add(label);
}

/** Writes an element that stands within a line. */
export function writeInline(element: Element, flow: Flow): void {
  const { name, attribs, children } = element;
  const { line } = flow;
  const kind = name === "a" && !attribs.href ? undefined : SPANS.get(name);
  const formula = name === "math" && (attribs.alttext || attribs["data-latex"] || mathText(element));
  const script =
    !DomUtils.existsOne((inner) => inner.name === "a" || isUnread(inner), scriptOf(element) ? children : []) &&
    scriptOf(element);
  const box = taskBox(element);
  const isIcon =
    ["img", "svg", "input"].includes(name) || (children.length === 0 && name !== "a" && iconLabel(element));
  if (box) line.add(`${box} `);
  if (name === "ac:task-status") return;
  if (isIcon && !box) writeIcon(element, flow);
  else if (name === "br") line.add("\n");
  else if (formula) line.add(formula);
  else if (script) line.addScript(DomUtils.textContent(element), script);
  else if (kind) line.mark(kind, kind === "link" ? targetOf(attribs.href) : undefined, () => flow.write(children));
  else flow.write(children);
}

/** A table cell or a heading, which is one line whatever it holds. */
export function lineOf(element: Element, within: Flow["within"]): RichText {
  const line = new InlineText();
  const flow: Flow = {
    line,
    within,
    write(nodes) {
      for (const node of nodes) {
        if (isText(node)) line.add(node.data);
        if (!isTag(node) || isUnread(node)) continue;
        if (node.name === "li" || node.name === "tr") line.separate(";");
        if (!BLOCK_ELEMENTS.has(node.name)) writeInline(node, flow);
        else {
          line.add(` ${node.attribs["data-marker"] ?? ""} ${taskBox(node) ?? ""} `);
          flow.write(node.children);
          line.add(" ");
        }
      }
    },
  };
  flow.write(element.children);
  return line.take();
}

/** Highlighters name it in a class of the code, of the block, or of the boxes around it. */
export function languageOf(pre: Element): string | undefined {
  const around = [...childElements(pre, "code"), pre, pre.parent, pre.parent?.parent];
  const names = around.map((node) => {
    const attribs = node && isTag(node) ? node.attribs : {};
    return (
      attribs["data-lang"] ??
      /(?:^|\s)(?:language|lang|highlight(?:-source)?)-\{?\.?([\w+#-]+)/.exec(attribs.class ?? "")?.[1]
    );
  });
  return names.find((name) => name && /^[\w+#-]{1,30}$/.test(name) && !/^(?:default|none)$/.test(name))?.toLowerCase();
}

/** The text of a code block, with its lines as a browser shows them. */
export function codeOf(node: AnyNode): string {
  if (isText(node)) return node.data;
  if (!isTag(node) || isUnread(node) || node.name === "button") return "";
  const inner = node.children.map(codeOf).join("");
  return node.name === "br" || (node.name === "div" && !inner.endsWith("\n")) ? `${inner}\n` : inner;
}
