import { type AnyNode, type Element, isTag, isText } from "domhandler";
import { DomUtils } from "htmlparser2";
import { type RichText, sliceRich } from "#lib/domain/text/rich-text";
import { type Block, isListed, textBlock } from "../../block";
import { type CounterStyle, counterStyleOf, counterText } from "../counters";
import { InlineText, tidy } from "../inline-text";
import { LEFT_OUT, type Warnings } from "../warnings";
import { BLOCK_ELEMENTS, calloutLabel, calloutOf, isUnread, taskBox } from "./elements";
import { placeFootnotes } from "./footnotes";
import { labelBoxes } from "./labels";
import { parseHtml } from "./parse";
import { codeOf, type Flow, languageOf, lineOf, writeInline } from "./running-text";
import { htmlTableBlocks, isLayoutTable } from "./table";

const EMBEDDED = ["iframe", "object", "embed", "video", "audio"];
const ALERT = /^\[!(\w+)\][+-]?\s*/;

function numberIn(attribute = ""): number | undefined {
  return /^\d{1,6}$/.test(attribute) ? Number(attribute) : undefined;
}

function counterStyleIn({ attribs: { type = "", style = "" } }: Element): CounterStyle {
  return /^[aAiI]$/.test(type) ? (type as CounterStyle) : counterStyleOf(/list-style[^;]*/.exec(style)?.[0] ?? "");
}

/** The note and the tabs that text lies in. */
type Box = { callout: string | undefined; scope: string[] };

/** Walks a tree of HTML, and writes down its blocks. */
class BlockWriter implements Flow {
  readonly blocks: Block[] = [];
  readonly line = new InlineText();
  private depth = 0;
  private box: Box = { callout: undefined, scope: [] };
  /** What was in force before each box that a template tag has opened. */
  private readonly outerBoxes: Box[] = [];
  /** Whether an item has been written since the last heading. */
  private listed = false;
  /** The list item whose first paragraph is still to come. */
  private item: Pick<Block, "kind" | "depth" | "number" | "marker"> | undefined;
  private nextNumber: number | undefined;
  private counterStyle: CounterStyle = "1";

  private push(block: Block): void {
    const { callout } = this.box;
    const scope = [...this.box.scope, ...(block.scope ?? [])];
    this.listed = block.kind !== "heading" && (this.listed || isListed(block));
    if (block.kind === "heading") this.blocks.push(block);
    else this.blocks.push({ ...block, ...(callout && { callout }), ...(scope.length > 0 && { scope }) });
  }

  /** A box's label is shown on a line of its own, and holds for all that is in the box. */
  private openBox(callout: string | undefined, title = ""): void {
    this.box = { callout: callout || this.box.callout, scope: this.box.scope };
    const label = tidy(title).replace(/\s*[:：]$/, "");
    if (!label || label.toLowerCase() === callout?.toLowerCase()) return;
    this.line.mark("strong", undefined, () => this.line.add(/[.!?]$/.test(label) ? label : `${label}:`));
    this.endParagraph();
    this.box = { ...this.box, scope: [...this.box.scope, label] };
  }

  endParagraph(): void {
    let rich = this.line.take();
    const alert = ALERT.exec(rich.text);
    if (alert) this.box = { ...this.box, callout: calloutLabel(alert[1] ?? "") };
    const { callout } = this.box;
    // The marker says "Note: " already.
    const label = alert ?? (callout && new RegExp(`^${callout}(?:[:：!]\\s*|$)`, "i").exec(rich.text));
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

  private list(element: Element): void {
    const { name, attribs, children } = element;
    const outer = [this.nextNumber, this.counterStyle] as const;
    this.counterStyle = counterStyleIn(element);
    const last = this.blocks.at(-1);
    // Steps with nothing but a picture between them are one list.
    const resumed = last?.kind === "step" && last.depth === this.depth ? (last.number ?? 0) + 1 : 1;
    this.nextNumber = name === "ol" ? (numberIn(attribs.start) ?? resumed) : undefined;
    this.write(children);
    [this.nextNumber, this.counterStyle] = outer;
  }

  private listItem(element: Element): void {
    const { attribs, children } = element;
    const { depth } = this;
    if (this.nextNumber === undefined || "data-clause" in attribs) this.item = { kind: "item", depth };
    else {
      this.nextNumber = numberIn(attribs.value) ?? this.nextNumber;
      this.item = { kind: "step", depth, number: this.nextNumber++ };
      if (this.counterStyle !== "1") this.item.marker = `${counterText(this.nextNumber - 1, this.counterStyle)}.`;
    }
    if (attribs["data-marker"]) this.item.marker = attribs["data-marker"];
    this.line.add(`${taskBox(element) ?? ""} `);
    // Under a numbered heading, Word's clauses start at the second level of their list.
    const isWrapper = !this.listed && children.every((child) => isTag(child) && /^[ou]l$/.test(child.name));
    if (!isWrapper) this.depth++;
    this.write(children);
    this.endParagraph();
    this.depth = depth;
    this.item = undefined;
  }

  private block(element: Element): void {
    const { name, attribs, children } = element;
    if (/^h[1-6]$/.test(name)) {
      const text = lineOf(element, "heading").text.replace(/\s*\{[#:.][^{}]*\}$/, "");
      if (text) this.push(textBlock("heading", text, Number(name[1])));
    } else if (name === "pre") {
      const code = codeOf(element).replace(/^\s*\n/, "");
      const language = languageOf(element);
      if (code.trim()) this.push({ ...textBlock("code", code.trimEnd(), this.depth), ...(language && { language }) });
    } else if (name === "table" && !isLayoutTable(element)) {
      for (const row of htmlTableBlocks(element, this.depth)) this.push(row);
    } else if (name === "hr") {
      // Template tags open and close a box wherever they like, so they arrive as rules and not as one element.
      if ("data-closes" in attribs) this.box = this.outerBoxes.pop() ?? this.box;
      if (!("data-opens" in attribs)) return;
      this.outerBoxes.push(this.box);
      this.openBox(calloutLabel((attribs["data-opens"] ?? "").replace(/\W/g, "")), attribs["data-label"]);
    } else if (name === "ol" || name === "ul") this.list(element);
    else if (name === "li") this.listItem(element);
    else {
      const [outer, own, label] = [this.box, calloutOf(element), attribs["data-label"]];
      this.openBox(own, label);
      this.write(children);
      this.endParagraph();
      if (own || label || name === "blockquote") this.box = outer;
    }
  }

  write(nodes: AnyNode[]): void {
    for (const node of nodes) {
      if (isText(node)) this.line.add(node.data);
      if (!isTag(node) || isUnread(node)) continue;
      // Two line breaks are how many pages end a paragraph.
      const isBreak = node.name === "br" && (node.prev as Element | null)?.name === "br";
      if (isBreak || (BLOCK_ELEMENTS.has(node.name) && (node.name === "li" || !taskBox(node)))) {
        // A task's box waits for the task's first paragraph.
        if (!this.line.isBareBox) this.endParagraph();
        this.block(node);
      } else writeInline(node, this);
    }
  }
}

/** The blocks of a piece of HTML. Markdown, the other markups and Word files are read by way of it too. */
export function htmlBlocks(html: string, warnings?: Warnings): Block[] {
  const root = parseHtml(html);
  for (const { name, attribs } of DomUtils.findAll(({ name }) => EMBEDDED.includes(name), root.children)) {
    warnings?.add(LEFT_OUT.embedded, attribs.title || name);
  }
  labelBoxes(root);
  placeFootnotes(root);
  const writer = new BlockWriter();
  writer.write(root.children);
  writer.endParagraph();
  return writer.blocks;
}
