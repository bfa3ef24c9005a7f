import { type Element, isTag, type ParentNode } from "domhandler";
import { DomUtils } from "htmlparser2";
import { Problem } from "#lib/domain/problem";
import { joinRich, plain, type RichText } from "#lib/domain/text/rich-text";
import type { SourceFile } from "../../block";
import { type Block, type Reading, textBlock } from "../../block";
import { boxOf, counterStyleOf, counterText } from "../counters";
import { InlineText, tidy } from "../inline-text";
import { headerRowCount, spannedRows } from "../tables/header";
import { tableBlocks } from "../tables/table";
import { LEFT_OUT, Warnings } from "../warnings";
import { numberWriter } from "./cell-text";
import { equationText } from "./equation";
import {
  childOf,
  findAll,
  isOn,
  localName,
  openPackage,
  type Parts,
  partTree,
  type Relation,
  relationsOf,
  warnOfEmbedded,
} from "./package";

const PRESENTATION = "ppt/presentation.xml";
const FURNITURE = ["sldNum", "dt", "ftr", "hdr", "sldImg"];

type Relations = Map<string, Relation>;

function paragraphText(paragraph: Element, relations: Relations): RichText {
  const line = new InlineText();
  for (const run of paragraph.children.filter(isTag)) {
    const baseline = Number.parseFloat(childOf(run, "rPr")?.attribs.baseline ?? "0");
    const text = localName(run) === "m" ? equationText(run) : DomUtils.textContent(findAll(run, "t"));
    const write = () =>
      baseline
        ? line.addScript(text, baseline > 0 ? "raised" : "lowered")
        : line.add(localName(run) === "br" ? "\n" : text);
    const link = relations.get(findAll(run, "hlinkClick")[0]?.attribs["r:id"] ?? "");
    if (link?.type === "hyperlink") line.mark("link", link.target, write);
    else write();
  }
  return line.take();
}

/** A placeholder's role, such as "title". One without a type holds the body text. */
function roleOf(shape: Element): string | undefined {
  const [placeholder] = findAll(shape, "ph");
  return placeholder && (placeholder.attribs.type ?? "body");
}

/** For a counter that is no plain number. Its type is a name such as "alphaLcParenBoth". */
function markerOf(number: number, type: string): string | undefined {
  const style = counterStyleOf(type);
  if (style === "1") return undefined;
  return `${/ParenBoth/.test(type) ? "(" : ""}${counterText(number, style)}${/Paren/.test(type) ? ")" : "."}`;
}

function shapeBlocks(shape: Element, relations: Relations, bulleted: boolean): Block[] {
  const numbers: number[] = [];
  const paragraphs = findAll(shape, "p").filter((paragraph) => DomUtils.textContent(paragraph).trim());
  return paragraphs.map((paragraph): Block => {
    const rich = paragraphText(paragraph, relations);
    const depth = Number(findAll(paragraph, "pPr")[0]?.attribs.lvl ?? 0) || 0;
    const [counter] = findAll(paragraph, "buAutoNum");
    numbers.length = depth + (counter ? 1 : 0);
    if (counter) {
      numbers[depth] = (numbers[depth] ?? Number(counter.attribs.startAt ?? 1) - 1) + 1;
      const marker = markerOf(numbers[depth], counter.attribs.type ?? "");
      return { kind: "step", depth, number: numbers[depth], ...rich, ...(marker && { marker }) };
    }
    const box = boxOf(
      findAll(paragraph, "buChar")[0]?.attribs.char ?? "",
      findAll(paragraph, "buFont")[0]?.attribs.typeface,
    );
    if (box) return { kind: "item", depth, ...joinRich([plain(box), rich], " ") };
    const inherited = bulleted && paragraphs.length > 1 && findAll(paragraph, "buNone").length === 0;
    return inherited || findAll(paragraph, "buChar").length
      ? { kind: "item", depth, ...rich }
      : { kind: "prose", depth: 0, ...rich };
  });
}

function slideTable(table: Element, relations: Relations): Block[] {
  const grid: RichText[][] = [];
  for (const row of findAll(table, "tr")) {
    const cells: RichText[] = [];
    for (const cell of findAll(row, "tc")) {
      const merged = isOn(cell.attribs.hMerge)
        ? cells.at(-1)
        : isOn(cell.attribs.vMerge) && grid.at(-1)?.[cells.length];
      const lines = findAll(cell, "p").map((paragraph) => paragraphText(paragraph, relations));
      cells.push(
        merged ||
          joinRich(
            lines.filter(({ text }) => text),
            " ",
          ),
      );
    }
    grid.push(cells);
  }
  const hasHeader = isOn(findAll(table, "tblPr")[0]?.attribs.firstRow);
  const marked = grid.map((row, at) => (at === 0 ? row.map((cell) => Object.assign(cell, { bold: true })) : row));
  return tableBlocks(grid, hasHeader ? Math.max(headerRowCount(marked), spannedRows(grid)) : 0);
}

/** A chart's figures, a category a row. */
function chartBlocks(chart: ParentNode): Block[] {
  const write = numberWriter();
  const values = (series: Element | undefined, name: string) => {
    const points: RichText[] = [];
    const [data] = findAll(series, name);
    const [code] = findAll(data, "formatCode").map((element) => DomUtils.textContent(element));
    for (const point of findAll(data, "pt")) {
      const text = tidy(DomUtils.textContent(point));
      const isNumber = code && text && Number.isFinite(Number(text));
      points[Number(point.attribs.idx)] = plain(
        isNumber ? write(Number(text), point.attribs.formatCode ?? code) : text,
      );
    }
    return points;
  };
  const series = findAll(chart, "ser");
  const columns = series.map((one) => values(one, "val"));
  const rows = values(series[0], "cat").flatMap((name, index) => [
    [name, ...columns.map((points) => points[index] ?? plain(""))],
  ]);
  const header = [plain(""), ...series.map((one) => values(one, "tx")[0] ?? plain(""))];
  const title = tidy(DomUtils.textContent(findAll(findAll(chart, "title")[0], "t")));
  return [textBlock("prose", title), ...(rows.length ? tableBlocks([header, ...rows], 1) : [])];
}

/** A part without what is hidden or struck out. `place` names it in a warning. */
function shownTree(parts: Parts, path: string, place: string, warnings: Warnings): ParentNode {
  const tree = partTree(parts, path);
  const drop = (element: Element, cause: string) => {
    if (findAll(element, "t").length > 0) warnings.add(cause, place);
    DomUtils.removeElement(element);
  };
  // A shape with an equation comes twice, the second time as a picture with the same words.
  for (const fallback of findAll(tree, "Fallback")) DomUtils.removeElement(fallback);
  for (const slide of findAll(tree, "sld"))
    if (/^(?:0|false)$/.test(slide.attribs.show ?? "")) drop(slide, LEFT_OUT.hidden);
  for (const { attribs, parent } of findAll(tree, "cNvPr")) {
    if (isOn(attribs.hidden) && parent?.parent) drop(parent.parent as Element, LEFT_OUT.hidden);
  }
  for (const { attribs, parent } of findAll(tree, "rPr")) {
    if (/^(?:sng|dbl)Strike$/.test(attribs.strike ?? "")) drop(parent as Element, LEFT_OUT.struck);
  }
  return tree;
}

function slideBlocks(parts: Parts, path: string, place: string, warnings: Warnings): Block[] {
  const [tree, relations] = [shownTree(parts, path, place, warnings), relationsOf(parts, path)];
  if (findAll(tree, "sld").length === 0) return [];
  warnOfEmbedded(parts, [path], warnings, ["chart", "diagramData"]);
  const shapes = DomUtils.findAll(
    (element) => ["sp", "tbl", "chart", "relIds"].includes(localName(element)),
    tree.children,
  );
  const title = shapes.find((shape) => /title$/i.test(roleOf(shape) ?? "") && roleOf(shape) !== "subTitle");
  const linked = (id = "") => shownTree(parts, relations.get(id)?.target ?? "", place, warnings);
  const body = shapes.flatMap((shape) => {
    if (shape === title || FURNITURE.includes(roleOf(shape) ?? "")) return [];
    if (localName(shape) === "tbl") return slideTable(shape, relations);
    if (localName(shape) === "chart") return chartBlocks(linked(shape.attribs["r:id"]));
    if (localName(shape) === "sp") return shapeBlocks(shape, relations, roleOf(shape) === "body");
    return findAll(linked(shape.attribs["r:dm"]), "pt").flatMap((node) => shapeBlocks(node, relations, false));
  });
  const notesId = [...relations].find(([, { type }]) => type === "notesSlide")?.[0];
  const notes = findAll(linked(notesId), "sp")
    .filter((shape) => roleOf(shape) === "body")
    .flatMap((shape) => shapeBlocks(shape, new Map(), false))
    .map((block) => ({ ...block, callout: "Speaker notes" }));
  const heading = tidy(
    findAll(title, "p")
      .map((paragraph) => paragraphText(paragraph, relations).text)
      .join(" "),
  );
  const level = title && roleOf(title) === "ctrTitle" ? 1 : 2;
  return [textBlock("heading", heading, level), ...body, ...notes].filter(({ text }) => text);
}

/** A slide's title is its heading, and its number its page. Hidden slides are left out. */
export async function readPptx({ bytes }: SourceFile): Promise<Reading[]> {
  const parts = openPackage(bytes, "pptx");
  if (!parts[PRESENTATION]) throw new Problem("unreadable", "It is not a PowerPoint file, whatever its name says.");
  const relations = relationsOf(parts, PRESENTATION);
  const slides = findAll(partTree(parts, PRESENTATION), "sldId").flatMap(
    ({ attribs }) => relations.get(attribs["r:id"] ?? "") ?? [],
  );
  const warnings = new Warnings();
  const blocks = slides.flatMap(({ target }, index) =>
    slideBlocks(parts, target, `slide ${index + 1}`, warnings).map((block) => ({ ...block, page: index + 1 })),
  );
  return [{ blocks, warnings: warnings.list() }];
}
