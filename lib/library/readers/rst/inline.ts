import { RstHyperlinkRef, RstInterpretedText, type RstNode } from "rst-compiler";
import { element, escapeHtml } from "../html/write";
import { LEFT_OUT } from "../warnings";
import { nameOf, nextOf, noteId, type Page } from "./page";

const PROSE_ROLES =
  /^(?:term|abbr|guilabel|menuselection|dfn|any|numref|download|title(?:-reference)?|t|emphasis|strong|index)$/;
const RFC = "https://datatracker.ietf.org/doc/html/rfc";

const link = (text: string, href: string | undefined) =>
  href ? element("a", escapeHtml(text), { href }) : escapeHtml(text);

function addressOf(name: string, page: Page): string | undefined {
  let address: string | undefined = `${name}_`;
  // A target may name another one.
  for (let hops = 0; address?.endsWith("_") && hops < 10; hops++)
    address = page.targets.get(nameOf(address.slice(0, -1)));
  return address?.endsWith("_") ? undefined : address;
}

function hyperlink({ label, target, isAlias, isAnonymous, isEmbeded }: RstHyperlinkRef, page: Page): string {
  if (isEmbeded && !isAlias) page.targets.set(nameOf(label), target.replace(/\s/g, ""));
  if (isAnonymous && !isEmbeded) return link(label, page.anonymous[nextOf(page, "anonymous")]);
  // The parser takes the punctuation after a bare address for a part of it.
  const [, bare, after = ""] = (!isEmbeded && /^(https?:[^(]*?)([).,;:!?]+)$/.exec(label)) || [];
  if (bare) return link(bare, bare) + after;
  // The parser cannot take an address that is wrapped over lines.
  const [, words, wrapped] = /^(.*?)\s*<([^<>]*\n[^<>]*)>$/s.exec(label) ?? [];
  if (words && wrapped) return link(words, wrapped.replace(/\s/g, ""));
  return link(label, isAlias ? addressOf(isEmbeded ? target.slice(0, -1) : target, page) : target);
}

/** What Sphinx shows for a role: its own title if it has one, or else its target. */
function role(node: RstInterpretedText, page: Page): string {
  const name = node.role.replace(/^.*:/, "");
  const text = name === "math" ? node.rawTextContent : node.textContent;
  if (/^(?:math|code|literal|samp|file|kbd|command|regexp)$/.test(name)) return element("code", escapeHtml(text));
  if (/^su[bp](?:er)?(?:script)?$/.test(name)) return element(name.slice(0, 3), escapeHtml(text));
  if (/^(?:strike|del|strikethrough)$/.test(name)) return element("del", escapeHtml(text));
  const [, title, target = text] = /^(.+?)\s*<([^<>]+)>$/s.exec(text) ?? [];
  const number = Number.parseInt(target, 10);
  if (name === "pep" && number >= 0)
    return link(title ?? `PEP ${number}`, `https://peps.python.org/pep-${String(number).padStart(4, "0")}/`);
  if (name === "rfc" && number >= 0) return link(title ?? `RFC ${number}`, RFC + target);
  if (/^(?:issue|pr|pull)$/.test(name)) return escapeHtml(title ?? `#${target}`);
  if (name === "doc")
    return link(
      title ?? target.replace(/^.*[/:]/, ""),
      target.includes(":") ? undefined : `${fromRoot(target, page)}.rst`,
    );
  if (name === "ref")
    return escapeHtml(title ?? page.titles.get(nameOf(target)) ?? target.replace(/^.*:/, "").replace(/[-_]+/g, " "));
  if (name === "menuselection" || name === "guilabel")
    return escapeHtml(text.replaceAll("-->", "‣").replace(/&(?=\w)/, ""));
  if (PROSE_ROLES.test(name)) return escapeHtml(title ?? text);
  // "~a.b.c" is shown as "c".
  const shown = title ?? (/^!?~/.test(target) ? target.replace(/^.*[.~]/s, "") : target.replace(/^[!.]/, ""));
  return element("code", escapeHtml(shown));
}

/** A path that starts with a slash is from the top of the docs, which is taken to be the last folder named so. */
function fromRoot(path: string, { chain }: Page): string {
  if (!path.startsWith("/")) return path;
  const below = (chain[0] ?? "").replace(/^(?:.*\/)?(?:docs?|source)\//, "");
  return "../".repeat(below.split("/").length - 1) + path.slice(1);
}

function substitution(name: string, page: Page): string {
  const key = nameOf(name);
  const write = page.substitutions.get(key);
  if (!write) {
    page.warnings.add(LEFT_OUT.unfilled, `|${name}|`);
    return escapeHtml(`|${name}|`);
  }
  // Taken out meanwhile, in case it names itself.
  page.substitutions.delete(key);
  const html = write();
  page.substitutions.set(key, write);
  return html;
}

function inlineNode(node: RstNode, page: Page): string {
  if (node instanceof RstHyperlinkRef) return hyperlink(node, page);
  if (node instanceof RstInterpretedText) return role(node, page);
  const text = escapeHtml(node.textContent);
  switch (node.nodeType) {
    case "InlineLiteral":
      return element("code", escapeHtml(node.rawTextContent));
    case "StrongEmphasis":
      return element("strong", text);
    case "Emphasis":
      return element("em", text);
    case "SubstitutionRef":
      return substitution(node.textContent, page);
    case "FootnoteRef":
    case "CitationRef":
      return element("sup", element("a", "", { href: `#${noteId(page, node.textContent, "mark")}` }));
    default:
      // The parser leaves a substitution that is also a link as text.
      return text.replace(/\|([^|\s][^|]*)\|__?(?!\w)/g, (_, name: string) => {
        const [html, href] = [substitution(name, page), addressOf(name, page)];
        return href ? element("a", html, { href }) : html;
      });
  }
}

export function inlineHtml(nodes: readonly RstNode[], page: Page): string {
  // A footnote's mark needs a space before it, which would be left before the full stop.
  return nodes
    .map((node) => inlineNode(node, page))
    .join("")
    .replace(/\s+(?=<sup><a href="#fn)/g, "");
}
