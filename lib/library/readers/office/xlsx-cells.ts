import { DomHandler, type Element, isTag } from "domhandler";
import { DomUtils, Parser } from "htmlparser2";
import { getFormatFromId } from "numfmt";
import { plain } from "#lib/domain/text/rich-text";
import { InlineText } from "../inline-text";
import type { Cell } from "../tables/header";
import { LEFT_OUT, type Warnings } from "../warnings";
import { numberWriter } from "./cell-text";
import { childOf, findAll, isOn, localName, type Parts, partText, partTree, settingOf, switchOf } from "./package";

type Style = { code: string; bold: boolean; struck: boolean };
/** A stretch of a cell's text. One without a font of its own has the cell's. */
type Run = { text: string; struck?: boolean; align?: string };

/** Hands over each element of a name and then drops it, so that a large sheet is never one tree. */
export function eachElement(xml: string, names: string[], take: (element: Element) => void): void {
  const handler = new DomHandler(undefined, { xmlMode: true }, (element) => {
    if (!names.includes(localName(element))) return;
    take(element);
    element.parent?.children.pop();
    element.prev = null;
  });
  new Parser(handler, { xmlMode: true }).end(xml);
}

function stylesOf(parts: Parts): Style[] {
  const styles = partTree(parts, "xl/styles.xml");
  const own = new Map(
    findAll(findAll(styles, "numFmts")[0], "numFmt").map(({ attribs }) => [attribs.numFmtId, attribs.formatCode]),
  );
  const fonts = findAll(findAll(styles, "fonts")[0], "font");
  return findAll(findAll(styles, "cellXfs")[0], "xf").map(({ attribs: { numFmtId = "0", fontId } }) => ({
    code: own.get(numFmtId) ?? getFormatFromId(Number(numFmtId)) ?? "",
    bold: switchOf(fonts[Number(fontId)], "b") ?? false,
    struck: switchOf(fonts[Number(fontId)], "strike") ?? false,
  }));
}

// Excel writes a character that XML cannot hold as "_x000D_".
const unescaped = (element: Element | undefined) =>
  DomUtils.textContent(element ?? []).replace(/_x([\dA-F]{4})_/g, (_, code) =>
    String.fromCharCode(Number.parseInt(code, 16)),
  );

function runsOf(text: Element | undefined): Run[] {
  return (text?.children ?? []).filter(isTag).flatMap((run): Run[] => {
    if (localName(run) === "t") return [{ text: unescaped(run) }];
    const font = childOf(run, "rPr");
    const struck = font && (switchOf(font, "strike") ?? false);
    return localName(run) === "r"
      ? [{ text: unescaped(childOf(run, "t")), struck, align: settingOf(font, "vertAlign") }]
      : [];
  });
}

/** Reads a workbook's cells as they are shown. `place` names a cell in a warning. */
export function cellReader(parts: Parts, warnings: Warnings): (cell: Element, place: string) => Cell {
  const styles = stylesOf(parts);
  const strings: Run[][] = [];
  const shared = Object.keys(parts).find((path) => /^xl\/sharedStrings\d*\.xml$/i.test(path)) ?? "";
  eachElement(partText(parts, shared), ["si"], (text) => strings.push(runsOf(text)));
  const write = numberWriter(isOn(findAll(partTree(parts, "xl/workbook.xml"), "workbookPr")[0]?.attribs.date1904));

  const runsIn = (cell: Element, code = ""): Run[] => {
    const [type = "n", value] = [cell.attribs.t, unescaped(childOf(cell, "v"))];
    if (type === "inlineStr") return runsOf(childOf(cell, "is"));
    if (!value) return [];
    if (type === "s") return strings[Number(value)] ?? [];
    if (type === "b") return [{ text: isOn(value) ? "TRUE" : "FALSE" }];
    if (type === "d") return [{ text: value.replace(/T00:00(?::00[.0]*)?Z?$/, "").replace("T", " ") }];
    return [{ text: type === "n" && Number.isFinite(Number(value)) ? write(Number(value), code) : value }];
  };

  return (cell, place) => {
    const style = styles[Number(cell.attribs.s ?? 0)];
    const runs = runsIn(cell, style?.code);
    if (runs.length === 0 && childOf(cell, "f") && cell.attribs.t !== "str") {
      warnings.add(
        "Formulas were saved without their values; open the file in a spreadsheet program and save it",
        place,
      );
    }
    // The format that shows nothing is how a single cell is hidden.
    if (style?.code === ";;;") {
      if (runs.length > 0) warnings.add(LEFT_OUT.hidden, place);
      return plain("");
    }
    const line = new InlineText();
    for (const { text, struck = style?.struck, align } of runs) {
      if (struck && text.trim()) warnings.add(LEFT_OUT.struck, place);
      else if (align === "superscript" || align === "subscript")
        line.addScript(text, align === "subscript" ? "lowered" : "raised");
      else line.add(text);
    }
    return { ...line.take(), bold: style?.bold };
  };
}
