import { type Element, isTag, type ParentNode } from "domhandler";
import { DomUtils } from "htmlparser2";
import { tidy } from "../inline-text";
import { calloutOf, hasClass } from "./elements";

const isPanel = (element: Element) =>
  element.attribs.role === "tabpanel" || hasClass(element, /tabbed-block|sd-tab-content/);

const isTab = (element: Element) =>
  element.attribs.role === "tab" ||
  hasClass(element, /sd-tab-label/) ||
  (element.name === "label" && hasClass(element.parent as Element, /tabbed-labels/));

/** The tabs and panels below an element, without those that lie inside one of its panels. */
function partsOf(parent: ParentNode): Element[] {
  return parent.children.filter(isTag).flatMap((child) => (isTab(child) || isPanel(child) ? child : partsOf(child)));
}

/** Each panel goes with the tab that it names, or else with the earliest tab that has none yet. */
function labelPanels(parent: ParentNode): void {
  let waiting: Element[] = [];
  let inPanels = false;
  for (const part of partsOf(parent)) {
    if (isTab(part)) waiting = inPanels ? [part] : [...waiting, part];
    inPanels = isPanel(part);
    if (!inPanels) continue;
    const named = waiting.findIndex(({ attribs }) => attribs.id && attribs.id === part.attribs["aria-labelledby"]);
    const [tab] = waiting.splice(Math.max(named, 0), 1);
    if (tab) {
      // A closed tab is hidden, but only a click away.
      part.attribs = { "data-label": tidy(DomUtils.textContent(tab)) };
      DomUtils.removeElement(tab);
    }
    labelPanels(part);
  }
}

/** Puts the name of a tab, or the title of a note, on the element that it governs, as `data-label`. */
export function labelBoxes(root: ParentNode): void {
  labelPanels(root);
  for (const title of DomUtils.findAll((element) => hasClass(element, /admonition-title/), root.children)) {
    const box = title.parent as Element;
    if (!isTag(box) || !(calloutOf(box) || hasClass(box, /admonition/))) continue;
    box.attribs["data-label"] = tidy(DomUtils.textContent(title));
    DomUtils.removeElement(title);
  }
}
