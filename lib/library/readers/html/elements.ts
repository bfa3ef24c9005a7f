import { type AnyNode, type Element, isTag } from "domhandler";
import { DomUtils } from "htmlparser2";
import type { Script } from "../formula";

const names = (list: string) => new Set(list.split(" "));

export const BLOCK_ELEMENTS = names(
  "ac:task address article aside blockquote body caption center dd details dialog div dl dt fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr html legend li main nav ol p pre section summary table tbody td tfoot th thead tr ul",
);
const UNREAD = names(
  "audio canvas embed head iframe link map meta nav noscript object rp rt script select source style template textarea title track video",
);
const INLINE = names(
  "a abbr annotation b bdi bdo big br button cite code col colgroup data del dfn em font i img input ins kbd label mark math path picture q ruby s samp small span strike strong sub sup svg time tt u use var wbr",
);

export const isHtmlName = (name: string): boolean => BLOCK_ELEMENTS.has(name) || UNREAD.has(name) || INLINE.has(name);

export const childElements = (parent: Element, ...wanted: string[]): Element[] =>
  parent.children.filter((child: AnyNode): child is Element => isTag(child) && wanted.includes(child.name));

export const hasClass = (element: Element | null, names: RegExp): boolean =>
  (element?.attribs?.class ?? "").split(/\s+/).some((name) => name && names.exec(name)?.[0] === name);

export const isStruck = (element: Element): boolean =>
  ["del", "s", "strike"].includes(element.name) ||
  /text-decoration[\w-]*:[^;]*line-through/i.test(element.attribs.style ?? "") ||
  hasClass(element, /line-through|strikethrough|strike/);

export function scriptOf({ name, attribs }: Element): Script | undefined {
  const align = /vertical-align:\s*(super|sub)\b/i.exec(attribs.style ?? "")?.[1]?.toLowerCase();
  if (name === "sup" || align === "super") return "raised";
  return name === "sub" || align === "sub" ? "lowered" : undefined;
}

const box = (ticked: boolean) => (ticked ? "☑" : "☐");

/** The box of a task that a wiki or an editor draws with a style sheet, and not with an input. */
export function taskBox(element: Element): string | undefined {
  const { name, attribs } = element;
  const state = attribs["data-checked"] ?? (attribs.role === "checkbox" ? attribs["aria-checked"] : undefined);
  if (state && name !== "li") return box(state === "true");
  if (name === "ac:task-status") return box(DomUtils.textContent(element).trim() === "complete");
  if (hasClass(element, /checkbox-(?:on|off)/)) return box(hasClass(element, /checkbox-on/));
  if (name !== "li") return undefined;
  const isTask =
    state ||
    "data-inline-task-id" in attribs ||
    hasClass(element.parent as Element, /inline-task-list/) ||
    /\b(?:un)?checked\b/.test(`${attribs.class} ${attribs["data-list"]}`);
  // Its own input or sign says it already.
  if (!isTask || DomUtils.existsOne((inner) => inner.name === "input", element.children)) return undefined;
  if (/^\s*[☐☑]/.test(DomUtils.textContent(element))) return undefined;
  return box(state === "true" || attribs["data-list"] === "checked" || hasClass(element, /checked/));
}

/** What a reader of the page would not take for its text: scripts, hidden and struck-out parts, anchors, footnote marks. */
export function isUnread(element: Element): boolean {
  const { name, attribs } = element;
  if (UNREAD.has(name) || isStruck(element) || name === "ac:task-id" || name === "ac:task-uuid") return true;
  if ("hidden" in attribs || /display:\s*none|visibility:\s*hidden|mso-hide:\s*all/i.test(attribs.style ?? ""))
    return true;
  if (/\b(?:footnote-ref|footnote-backref|headerlink|mw-editsection)\b/.test(attribs.class ?? "")) return true;
  // A wiki's list of works cited claims nothing.
  if (name === "ol" && attribs.class === "references") return true;
  if (name === "sup")
    return DomUtils.existsOne((inner) => inner.attribs.href?.startsWith("#") ?? false, element.children);
  return (
    name === "a" &&
    (attribs.href ?? "").includes("#") &&
    /^\s*[#¶§↑↩^🔗]\ufe0e?\s*$/u.test(DomUtils.textContent(element))
  );
}

/** What an icon stands for, or nothing if it only decorates. */
export function iconLabel(element: Element): string {
  const { attribs } = element;
  if (attribs["aria-hidden"] === "true") return "";
  const title = childElements(element, "title")[0];
  const label = attribs["aria-label"] ?? attribs.alt ?? attribs.title ?? (title && DomUtils.textContent(title));
  if (element.name === "input") return attribs.type === "checkbox" ? box("checked" in attribs) : "";
  return label ?? "";
}

const CALLOUT = /(?:^|[\s_-])(note|tip|important|warning|caution|danger)(?:$|\s)/i;

export const calloutLabel = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1).toLowerCase();

/** The label of a box such as `<div class="admonition warning">`. */
export function calloutOf({ name, attribs }: Element): string | undefined {
  if (!["div", "aside", "blockquote", "p"].includes(name)) return undefined;
  const word = CALLOUT.exec(`${attribs["data-callout"] ?? ""} ${attribs.class ?? ""}`)?.[1];
  return word && calloutLabel(word);
}
