import { type AnyNode, type Element, isTag, isText } from "domhandler";
import { DomUtils, parseDocument } from "htmlparser2";
import { type RichText, type Span, sliceRich } from "#lib/domain/rich-text";
import { type Block, textBlock } from "../block";
import { BLOCK_ELEMENTS, calloutLabel, calloutOf, iconLabel, isUnread } from "./html-elements";
import { htmlTableBlocks, isLayoutTable } from "./html-table";
import { InlineText } from "./inline-text";

const SPANS: Record<string, Span["kind"]> = {
  a: "link",
  b: "strong",
  strong: "strong",
  i: "emphasis",
  em: "emphasis",
  code: "code",
  kbd: "code",
  samp: "code",
  tt: "code",
};
const ALERT = /^\[!(\w+)\][+-]?\s*/;

const linkTarget = (href = "") => (/^data:|\ue002|%EE%80%82/i.test(href) ? undefined : href.trim());

function codeOf(node: AnyNode): string {
  if (isText(node)) return node.data;
  if (!isTag(node) || isUnread(node) || node.name === "button") return "";
  const inner = node.children.map(codeOf).join("");
  return node.name === "br" || (node.name === "div" && !inner.endsWith("\n")) ? `${inner}\n` : inner;
}

/** Walks a tree of HTML, and writes down its blocks. */
class BlockWriter {
  readonly blocks: Block[] = [];
  private line = new InlineText();
  private depth = 0;
  private callout: string | undefined;
  /** The list item whose first paragraph is still to come. */
  private item: Pick<Block, "kind" | "depth" | "number"> | undefined;
  private nextNumber: number | undefined;
  /** Inside a cell or a heading, which is one line whatever it holds. */
  private within: "cell" | "heading" | undefined;

  private push(block: Block): void {
    this.blocks.push(this.callout && block.kind !== "heading" ? { ...block, callout: this.callout } : block);
  }

  endParagraph(): void {
    if (this.within) return this.line.add("\n");
    let rich = this.line.take();
    const alert = ALERT.exec(rich.text);
    if (alert) this.callout = calloutLabel(alert[1] ?? "");
    // The marker says "Note: " already.
    const label = alert ?? (this.callout && new RegExp(`^${this.callout}(?:[:：!]\\s*|$)`, "i").exec(rich.text));
    if (label) rich = sliceRich(rich, label[0].length, rich.text.length);
    if (!rich.text) return this.keepImages(rich);
    this.push({ kind: "prose", depth: this.depth, ...this.item, ...rich });
    this.item = undefined;
  }

  /** A picture on a line of its own belongs to the text before it, such as the step that it shows. */
  private keepImages({ spans }: RichText): void {
    const last = this.blocks.at(-1);
    if (last && last.kind !== "heading" && last.kind !== "code") {
      for (const span of spans) last.spans.push({ ...span, start: last.text.length, end: last.text.length });
    }
  }

  private lineOf(element: Element, within: "cell" | "heading"): RichText {
    const outer = { line: this.line, within: this.within };
    Object.assign(this, { line: new InlineText(), within });
    this.write(element.children);
    const rich = this.line.take();
    Object.assign(this, outer);
    return rich;
  }

  private icon(element: Element): void {
    const label = iconLabel(element);
    const beside = element.parent?.children.some((node) => node !== element && DomUtils.textContent(node).trim());
    if (element.name === "img") {
      // A picture's description is not the author's prose; in a cell of its own it is the value.
      const stands = (this.within === "cell" && !beside) || /^\p{Extended_Pictographic}/u.test(label);
      this.line.mark("image", linkTarget(element.attribs.src), () => this.line.add(stands ? label : ""));
    } else {
      // An icon in front of a button's or link's own words adds nothing to them.
      const decorates = beside && element.parent && isTag(element.parent) && element.parent.name in SPANS;
      if (!decorates && this.within !== "heading") this.line.add(label);
    }
  }

  private inline(element: Element): void {
    const { name, attribs, children } = element;
    const isIcon = ["img", "svg", "input"].includes(name) || (children.length === 0 && iconLabel(element));
    const kind = name === "a" && !attribs.href ? undefined : SPANS[name];
    if (isIcon) this.icon(element);
    else if (name === "br") this.within === "cell" ? this.line.separate(";") : this.line.add("\n");
    else if (name === "math" && (attribs.alttext || attribs["data-latex"]))
      this.line.add(attribs.alttext || (attribs["data-latex"] ?? ""));
    // "10<sup>3</sup>" must not read as 103.
    else if (name === "sup" && /^[-−]?\d+$/.test(DomUtils.textContent(element)))
      this.line.add(superscript(DomUtils.textContent(element)));
    else if (kind)
      this.line.mark(kind, kind === "link" ? linkTarget(attribs.href) : undefined, () => this.write(children));
    else this.write(children);
  }

  private list({ name, attribs, children }: Element): void {
    const outer = this.nextNumber;
    const start = Number.parseInt(attribs.start ?? "1", 10);
    this.nextNumber = name === "ol" ? (Number.isNaN(start) ? 1 : start) : undefined;
    this.write(children);
    this.nextNumber = outer;
  }

  private listItem({ children }: Element): void {
    const number = this.nextNumber === undefined ? undefined : this.nextNumber++;
    this.item =
      number === undefined ? { kind: "item", depth: this.depth } : { kind: "step", depth: this.depth, number };
    this.depth++;
    this.write(children);
    this.endParagraph();
    this.depth--;
    this.item = undefined;
  }

  private block(element: Element): void {
    const { name, attribs, children } = element;
    if (/^h[1-6]$/.test(name)) {
      const rich = this.lineOf(element, "heading");
      const text = rich.text.replace(/\s*\{[#:.][^{}]*\}$/, "");
      if (text) this.push(textBlock("heading", text, Number(name[1])));
    } else if (name === "pre") {
      const code = codeOf(element)
        .replace(/^\s*\n/, "")
        .trimEnd();
      if (code) this.push(textBlock("code", code, this.depth));
    } else if (name === "table" && !isLayoutTable(element)) {
      for (const row of htmlTableBlocks(element, this.depth, (cell) => this.lineOf(cell, "cell"))) this.push(row);
    } else if (name === "section" && /\bfootnotes\b/.test(attribs.class ?? "")) {
      for (const note of DomUtils.getElementsByTagName("li", children)) {
        this.write(note.children);
        this.endParagraph();
      }
    } else if (name === "ol" || name === "ul") this.list(element);
    else if (name === "li") this.listItem(element);
    else {
      const [outer, own] = [this.callout, calloutOf(element)];
      this.callout = own ?? outer;
      this.write(children);
      this.endParagraph();
      if (own || name === "blockquote") this.callout = outer;
    }
  }

  write(nodes: AnyNode[]): void {
    for (const node of nodes) {
      if (isText(node)) this.line.add(node.data);
      if (!isTag(node) || isUnread(node)) continue;
      if (!BLOCK_ELEMENTS.has(node.name)) this.inline(node);
      else if (node.name === "hr") {
        this.endParagraph();
        // Template tags open and close a box wherever they like, so they arrive as rules and not as one element.
        if ("data-callout" in node.attribs)
          this.callout = calloutLabel(node.attribs["data-callout"] ?? "") || undefined;
      } else if (this.within) {
        if (node.name === "li" || node.name === "tr") this.line.separate(";");
        this.line.add("\n");
        this.write(node.children);
        this.line.add("\n");
      } else {
        this.endParagraph();
        this.block(node);
      }
    }
  }
}

const superscript = (digits: string) => digits.replace(/./g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)] ?? "⁻");

/** The blocks of a piece of HTML. Markdown and Word files are read by way of it too. */
export function htmlBlocks(html: string): Block[] {
  const writer = new BlockWriter();
  writer.write(parseDocument(html, { recognizeSelfClosing: true }).children);
  writer.endParagraph();
  return writer.blocks;
}
