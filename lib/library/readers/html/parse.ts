import { type Document, DomHandler } from "domhandler";
import { DomUtils, Parser } from "htmlparser2";
import { LIBRARY_LIMITS } from "#lib/domain/library/library";
import { Problem } from "#lib/domain/problem";

export const tooDeep = (): Problem =>
  new Problem(
    "too-large",
    `Its lists, quotations or elements are nested too deeply: the limit is ${LIBRARY_LIMITS.nesting.toLocaleString("en")} levels. Flatten them, or close the tags that are left open.`,
  );

class ShallowHandler extends DomHandler {
  override onopentag(name: string, attribs: Record<string, string>): void {
    if (this.tagStack.length > LIBRARY_LIMITS.nesting) throw tooDeep();
    super.onopentag(name, attribs);
  }
}

const MEANINGFUL = /text-decoration[\w-]*:[^;]*line-through|vertical-align:\s*(?:super|sub)\b/;

/** Word processors export struck-out and raised text as classes, whose meaning only the style sheet tells. */
function inlineStyles(root: Document): void {
  const sheet = DomUtils.textContent(DomUtils.getElementsByTagName("style", root)).replace(/\/\*.*?\*\//gs, "");
  const styles = new Map<string, string>();
  for (const rule of sheet.split("}")) {
    const [selectors = "", declarations = ""] = rule.split("{");
    const style = MEANINGFUL.exec(declarations)?.[0];
    for (const selector of style ? selectors.split(",") : []) {
      const name = /^\w*\.([\w-]+)$/.exec(selector.trim())?.[1];
      if (name && style) styles.set(name, style);
    }
  }
  if (styles.size === 0) return;
  for (const { attribs } of DomUtils.findAll(({ attribs }) => "class" in attribs, root.children)) {
    const own = (attribs.class ?? "").split(/\s+/).flatMap((name) => styles.get(name) ?? []);
    if (own.length) attribs.style = [...own, attribs.style ?? ""].join(";");
  }
}

/** A tree that is shallow enough to be walked by recursion. */
export function parseHtml(html: string): Document {
  const handler = new ShallowHandler();
  new Parser(handler, { recognizeSelfClosing: true }).end(html);
  inlineStyles(handler.root);
  return handler.root;
}
