import { Element, type ParentNode } from "domhandler";
import { DomUtils } from "htmlparser2";

// The ids that the converters of Markdown, Word and AsciiDoc give.
const NOTE_ID = /^(?:fn\d+|(?:foot|end)note-\d+|_footnotedef_\d+)$/;

/** Moves each footnote to the end of the section that refers to it, so that it is read under the right heading. */
export function placeFootnotes(root: ParentNode): void {
  const found = DomUtils.findAll(({ name, attribs }) => name === "li" && NOTE_ID.test(attribs.id ?? ""), root.children);
  const notes = new Map(found.map((note) => [`#${note.attribs.id}`, note]));
  if (notes.size === 0) return;
  let due: Element[] = [];
  const release = (place: (note: Element) => void) => {
    for (const note of due) place(Object.assign(note, { name: "div" }));
    due = [];
  };
  for (const element of DomUtils.findAll(({ name }) => /^(?:a|h[1-6])$/.test(name), root.children)) {
    const note = notes.get(element.attribs.href ?? "");
    if (note) due.push(note);
    notes.delete(element.attribs.href ?? "");
    if (element.name !== "a") release((note) => DomUtils.prepend(element, note));
  }
  const end = new Element("div", {});
  DomUtils.appendChild(root, end);
  release((note) => DomUtils.appendChild(end, note));
}
