import type { Element } from "domhandler";
import { childOf, findAll, type Parts, partTree, settingOf } from "./package";

/** The properties that apply to a paragraph or a run, the nearest first: its own, then those of its styles. */
export type Cascade = (element: Element) => Element[];

export function cascadeOf(parts: Parts): Cascade {
  const styles = new Map(
    findAll(partTree(parts, "word/styles.xml"), "style").map((style) => [style.attribs["w:styleId"], style]),
  );
  const chain = (id: string | undefined, kind: string): Element[] => {
    const found = new Set<Element>();
    for (
      let style = id && styles.get(id);
      style && !found.has(style);
      style = styles.get(settingOf(style, "basedOn") ?? "")
    ) {
      found.add(style);
    }
    return [...found].flatMap((style) => childOf(style, kind) ?? []);
  };
  const paragraphStyle = (paragraph: Element | undefined) => settingOf(childOf(paragraph, "pPr"), "pStyle");
  return (element) => {
    const kind = element.name === "w:p" ? "pPr" : "rPr";
    const own = childOf(element, kind);
    let paragraph: Element | undefined = element;
    while (paragraph && paragraph.name !== "w:p") paragraph = (paragraph.parent as Element | null) ?? undefined;
    return [...(own ? [own] : []), ...chain(settingOf(own, "rStyle"), kind), ...chain(paragraphStyle(paragraph), kind)];
  };
}
