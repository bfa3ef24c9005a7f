import type { Element } from "domhandler";
import { boxOf, counterStyleOf, counterText } from "../counters";
import { childOf, findAll, type Parts, partTree, settingOf, switchOf } from "./package";

/** A paragraph's place in a list. `shown` is what Word prints before it, and is empty for a mere bullet. */
export type Numbered = { list: string; level: number; number?: number; shown: string; isClause: boolean };

type List = { kind: string; levels: Map<number, Element>; restarts: Map<number, number> };

const levelOf = (element: Element) => Number(element.attribs["w:ilvl"]);

function listsOf(parts: Parts): Map<string, List> {
  const tree = partTree(parts, "word/numbering.xml");
  const kinds = findAll(tree, "abstractNum");
  return new Map(
    findAll(tree, "num").map((list) => {
      const named = kinds.find(({ attribs }) => attribs["w:abstractNumId"] === settingOf(list, "abstractNumId"));
      // A list style keeps its levels in another definition.
      const link = settingOf(named, "numStyleLink");
      const kind = (link && kinds.find((other) => settingOf(other, "styleLink") === link)) || named;
      const levels = new Map(
        [...findAll(kind, "lvl"), ...findAll(list, "lvl")].map((level) => [levelOf(level), level]),
      );
      const restarts = findAll(list, "lvlOverride").flatMap((override): [number, number][] => {
        const start = settingOf(override, "startOverride") ?? settingOf(childOf(override, "lvl"), "start");
        return start ? [[levelOf(override), Number(start)]] : [];
      });
      return [
        list.attribs["w:numId"] ?? "",
        { kind: kind?.attribs["w:abstractNumId"] ?? "", levels, restarts: new Map(restarts) },
      ];
    }),
  );
}

/** Counts paragraphs as Word does. Call it for each in turn, with its properties and those of its styles. */
export function paragraphCounter(parts: Parts): (properties: Element[]) => Numbered | undefined {
  const lists = listsOf(parts);
  // Lists of one definition share their counters, unless one is set to start again.
  const counters = new Map<string, number[]>();
  const begun = new Set<string>();
  return (properties) => {
    const setting = (name: string) => properties.map((own) => settingOf(childOf(own, "numPr"), name)).find(Boolean);
    const id = setting("numId") ?? "";
    const list = lists.get(id);
    if (!list) return undefined;
    const style = settingOf(properties[0], "pStyle");
    const linked = [...list.levels].find(([, level]) => style && settingOf(level, "pStyle") === style)?.[0];
    const level = Math.min(Number(setting("ilvl") ?? linked ?? 0) || 0, 8);
    const definition = list.levels.get(level);
    const startOf = (at: number) => list.restarts.get(at) ?? Number(settingOf(list.levels.get(at), "start") ?? 1);

    const counts = counters.get(list.kind) ?? [];
    const restarts = list.restarts.has(level) && !begun.has(`${id}/${level}`);
    begun.add(`${id}/${level}`);
    for (let at = 0; at < level; at++) counts[at] ??= startOf(at);
    counts[level] = restarts ? startOf(level) : (counts[level] ?? startOf(level) - 1) + 1;
    for (let at = level + 1; at < counts.length; at++) {
      if (level < Number(settingOf(list.levels.get(at), "lvlRestart") ?? at)) delete counts[at];
    }
    counters.set(list.kind, counts);

    const text = settingOf(definition, "lvlText") ?? `%${level + 1}.`;
    const formatOf = (at: number) => settingOf(list.levels.get(at), "numFmt") ?? "decimal";
    if (formatOf(level) === "bullet") {
      return { list: id, level, shown: boxOf(text) ?? "", isClause: false };
    }
    const shown = text.replace(/%(\d)/g, (_, place) => {
      const format = formatOf(place - 1);
      return format === "none"
        ? ""
        : counterText(counts[place - 1] ?? 1, switchOf(definition, "isLgl") ? "1" : counterStyleOf(format));
    });
    return { list: id, level, number: counts[level], shown: shown.trim(), isClause: /%\d.*%\d/.test(text) };
  };
}
