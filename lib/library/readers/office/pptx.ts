import { type Element, isTag, type ParentNode } from "domhandler";
import { DomUtils } from "htmlparser2";
import { Problem } from "#lib/domain/problem";
import { joinRich, plain, type RichText } from "#lib/domain/text/rich-text";
import type { SourceFile } from "../../block";
import { type Block, type Reading, textBlock } from "../../block";
import { InlineText, tidy } from "../inline-text";
import { tableBlocks } from "../table";
import { findAll, localName, openPackage, type Parts, partTree, type Relation, relationsOf } from "./package";

const PRESENTATION = "ppt/presentation.xml";
const FURNITURE = ["sldNum", "dt", "ftr", "hdr", "sldImg"];

type Relations = Map<string, Relation>;

const isOn = (flag: string | undefined) => flag === "1" || flag === "true";

function paragraphText(paragraph: Element, relations: Relations): RichText {
  const line = new InlineText();
  for (const run of paragraph.children.filter(isTag)) {
    const write = () => line.add(localName(run) === "br" ? "\n" : DomUtils.textContent(findAll(run, "t")));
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
      return { kind: "step", depth, number: numbers[depth], ...rich };
    }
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
  const [first = []] = grid;
  const spanning = first.some((cell, index) => cell === first[index + 1]) && grid.length > 2;
  return tableBlocks(grid, isOn(findAll(table, "tblPr")[0]?.attribs.firstRow) ? (spanning ? 2 : 1) : 0);
}

/** A chart's figures, a category a row. */
function chartBlocks(chart: ParentNode): Block[] {
  const values = (series: Element | undefined, name: string) => {
    const points: RichText[] = [];
    for (const point of findAll(findAll(series, name)[0], "pt"))
      points[Number(point.attribs.idx)] = plain(tidy(DomUtils.textContent(point)));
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

function slideBlocks(parts: Parts, path: string): Block[] {
  const [tree, relations] = [partTree(parts, path), relationsOf(parts, path)];
  const [slide] = findAll(tree, "sld");
  if (slide?.attribs.show === "0") return [];
  const shapes = DomUtils.findAll(
    (element) => ["sp", "tbl", "chart", "relIds"].includes(localName(element)),
    tree.children,
  );
  const title = shapes.find((shape) => /title$/i.test(roleOf(shape) ?? "") && roleOf(shape) !== "subTitle");
  const linked = (id = "") => partTree(parts, relations.get(id)?.target ?? "");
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
  const blocks = slides.flatMap(({ target }, index) =>
    slideBlocks(parts, target).map((block) => ({ ...block, page: index + 1 })),
  );
  return [{ blocks }];
}
