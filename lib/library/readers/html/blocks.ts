import { type AnyNode, type Element, isTag, isText } from "domhandler";
import { parseDocument } from "htmlparser2";
import { type RichText, sliceRich } from "#lib/domain/text/rich-text";
import { type Block, textBlock } from "../../block";
import { InlineText } from "../inline-text";
import { BLOCK_ELEMENTS, calloutLabel, calloutOf, isUnread } from "./elements";
import { placeFootnotes } from "./footnotes";
import { codeOf, type Flow, lineOf, writeInline } from "./running-text";
import { htmlTableBlocks, isLayoutTable } from "./table";

const ALERT = /^\[!(\w+)\][+-]?\s*/;

function numberIn(attribute = ""): number | undefined {
  return /^\d{1,6}$/.test(attribute) ? Number(attribute) : undefined;
}

/** Walks a tree of HTML, and writes down its blocks. */
class BlockWriter implements Flow {
  readonly blocks: Block[] = [];
  readonly line = new InlineText();
  private depth = 0;
  private callout: string | undefined;
  /** The list item whose first paragraph is still to come. */
  private item: Pick<Block, "kind" | "depth" | "number"> | undefined;
  private nextNumber: number | undefined;

  private push(block: Block): void {
    this.blocks.push(this.callout && block.kind !== "heading" ? { ...block, callout: this.callout } : block);
  }

  endParagraph(): void {
    let rich = this.line.take();
    const alert = ALERT.exec(rich.text);
    if (alert) this.callout = calloutLabel(alert[1] ?? "");
    // The marker says "Note: " already.
    const label = alert ?? (this.callout && new RegExp(`^${this.callout}(?:[:：!]\\s*|$)`, "i").exec(rich.text));
    if (label) rich = sliceRich(rich, label[0].length, rich.text.length);
    if (rich.text) {
      this.push({ kind: "prose", depth: this.depth, ...this.item, ...rich });
      this.item = undefined;
    } else this.keepImages(rich);
  }

  /** A picture on a line of its own belongs to the text before it, such as the step that it shows. */
  private keepImages({ spans }: RichText): void {
    const last = this.blocks.at(-1);
    if (!last || last.kind === "heading" || last.kind === "code") return;
    for (const span of spans) {
      if (span.kind === "image") last.spans.push({ ...span, start: last.text.length, end: last.text.length });
    }
  }

  private list({ name, attribs, children }: Element): void {
    const outer = this.nextNumber;
    const last = this.blocks.at(-1);
    // Steps with nothing but a picture between them are one list.
    const resumed = last?.kind === "step" && last.depth === this.depth ? (last.number ?? 0) + 1 : 1;
    this.nextNumber = name === "ol" ? (numberIn(attribs.start) ?? resumed) : undefined;
    this.write(children);
    this.nextNumber = outer;
  }

  private listItem({ attribs, children }: Element): void {
    const { depth } = this;
    if (this.nextNumber === undefined) this.item = { kind: "item", depth };
    else {
      this.nextNumber = numberIn(attribs.value) ?? this.nextNumber;
      this.item = { kind: "step", depth, number: this.nextNumber++ };
    }
    this.depth++;
    this.write(children);
    this.endParagraph();
    this.depth--;
    this.item = undefined;
  }

  private block(element: Element): void {
    const { name, attribs, children } = element;
    if (/^h[1-6]$/.test(name)) {
      const text = lineOf(element, "heading").text.replace(/\s*\{[#:.][^{}]*\}$/, "");
      if (text) this.push(textBlock("heading", text, Number(name[1])));
    } else if (name === "pre") {
      const code = codeOf(element).replace(/^\s*\n/, "");
      if (code.trim()) this.push(textBlock("code", code.trimEnd(), this.depth));
    } else if (name === "table" && !isLayoutTable(element)) {
      for (const row of htmlTableBlocks(element, this.depth)) this.push(row);
    } else if (name === "hr") {
      // Template tags open and close a box wherever they like, so they arrive as rules and not as one element.
      if ("data-callout" in attribs) this.callout = calloutLabel(attribs["data-callout"] ?? "") || undefined;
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
      // Two line breaks are how many pages end a paragraph.
      const isBreak = node.name === "br" && (node.prev as Element | null)?.name === "br";
      if (isBreak || BLOCK_ELEMENTS.has(node.name)) {
        this.endParagraph();
        this.block(node);
      } else writeInline(node, this);
    }
  }
}

/** The blocks of a piece of HTML. Markdown and Word files are read by way of it too. */
export function htmlBlocks(html: string): Block[] {
  const root = parseDocument(html, { recognizeSelfClosing: true });
  placeFootnotes(root);
  const writer = new BlockWriter();
  writer.write(root.children);
  writer.endParagraph();
  return writer.blocks;
}
