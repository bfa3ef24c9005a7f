import { type Element, isText, type ParentNode, Text } from "domhandler";
import { DomUtils } from "htmlparser2";
import type { Block, Reading, SourceFile } from "../../block";
import { decode } from "../decode";
import { tidy } from "../inline-text";
import { Warnings } from "../warnings";
import { htmlBlocks } from "./blocks";
import { calloutOf, iconLabel, isStruck, isUnread, scriptOf, taskBox } from "./elements";
import { labelBoxes } from "./labels";
import { parseHtml } from "./parse";

const CHROME_ROLES = /^(?:navigation|banner|contentinfo|search|dialog|menu|menubar|toolbar)$/;
const CHROME_NAMES = /(?:^|[\s_-])(?:nav|navbar|navigation|menu|sidebar|footer|breadcrumbs?|toc|cookies?)(?:$|[\s_-])/i;
const BOX_NAMES = /(?:^|[\s_-])(?:alert|admonition|callout|notice|accordion|collapse|tab-pane|tabpanel)(?:$|[\s_-])/i;

const namesOf = ({ attribs }: Element) => `${attribs.id ?? ""} ${attribs.class ?? ""} ${attribs.role ?? ""}`;
const elementText = (element: Element | null) => (element ? tidy(DomUtils.textContent(element)) : "");

function isChrome(element: Element): boolean {
  const { name, attribs } = element;
  return (
    name === "nav" || name === "footer" || CHROME_ROLES.test(attribs.role ?? "") || CHROME_NAMES.test(namesOf(element))
  );
}

/** The article finder takes notes, warnings, closed tabs and a section about "sharing" for clutter, so they lose their names. */
function protectContent(root: ParentNode): void {
  for (const element of DomUtils.findAll(({ name }) => /^(?:div|aside|section|p|h[1-6])$/.test(name), root.children)) {
    const callout = calloutOf(element);
    const label = element.attribs["data-label"];
    const isBox = callout || label || (BOX_NAMES.test(namesOf(element)) && !isChrome(element));
    if (/breadcrumb/i.test(element.attribs.class ?? "") && elementText(element).length < 300)
      DomUtils.removeElement(element);
    else if (isBox)
      Object.assign(element, {
        name: element.name === "aside" ? "div" : element.name,
        attribs: { ...(callout && { "data-callout": callout }), ...(label && { "data-label": label }) },
      });
    else if (element.name === "section" && element.attribs.id?.includes("-") && !isChrome(element))
      delete element.attribs.id;
    else if (element.name.startsWith("h")) delete element.attribs.id;
  }
}

/** It drops styles, classes and inputs, so what they mean is written out first. */
function protectStyles(root: ParentNode): void {
  for (const element of DomUtils.findAll(() => true, root.children)) {
    const [script, isInput] = [
      scriptOf(element),
      element.name === "input" && (element.parent as Element).name === "li",
    ];
    const box = isInput ? iconLabel(element) : taskBox(element);
    if (isStruck(element) && element.name !== "td") DomUtils.removeElement(element);
    else if (script) element.name = script === "raised" ? "sup" : "sub";
    else if (box) {
      if (element.name === "li") DomUtils.prependChild(element, new Text(`${box} `));
      else DomUtils.prepend(element, new Text(`${box} `));
      Object.assign(element, { attribs: {}, name: element.name === "div" ? "span" : element.name });
    }
  }
}

/** It would also cut a cross-reference out of the middle of a sentence, by its class or because it leads within the page. */
function protectSentences(root: ParentNode): void {
  for (const element of DomUtils.findAll(({ name }) => /^(?:a|b|strong|em|code|span)$/.test(name), root.children)) {
    const inSentence = [element.prev, element.next].some((node) => node && isText(node) && /\p{L}{2}/u.test(node.data));
    if (!inSentence || isUnread(element) || /hidden|sr-only|tooltip/.test(element.attribs.class ?? "")) continue;
    if (element.attribs.href?.startsWith("#")) element.name = "span";
    for (const part of DomUtils.findAll(() => true, [element])) delete part.attribs.class;
  }
}

/** The article of a page that a site has wrapped in its navigation. */
async function articleOf(
  root: ParentNode,
  url: string | undefined,
  warnings: Warnings,
): Promise<{ title: string; blocks: Block[] }> {
  const [{ parseHTML }, { Defuddle }] = await Promise.all([import("linkedom"), import("defuddle/node")]);
  labelBoxes(root);
  protectStyles(root);
  protectContent(root);
  protectSentences(root);
  const html = DomUtils.getOuterHTML(root, { encodeEntities: "utf8" });
  const { document } = parseHTML(/<body[\s>]/i.test(html) ? html : `<html><body>${html}</body></html>`);
  // Without `useAsync: false` it would call other sites. Small images are the icons that stand for yes and no.
  const options = { useAsync: false, removeSmallImages: false, standardize: false, includeReplies: false };
  const { title, content } = await Defuddle(document as unknown as Document, url, options);
  return { title: tidy(title), blocks: htmlBlocks(content, warnings) };
}

export async function readHtml(file: SourceFile): Promise<Reading[]> {
  const html = decode(file);
  const root = parseHtml(html);
  const first = (test: (element: Element) => boolean) => DomUtils.findOne(test, root.children);
  const named = elementText(
    first(({ name, parent }) => name === "title" && (parent as Element | null)?.name !== "svg"),
  );
  const heading = elementText(first(({ name }) => name === "h1")).replace(/\s*[¶#]$/, "");
  // "Backups | Larkspur help" under the heading "Backups".
  const title = heading && named.startsWith(heading) ? heading : undefined;
  const canonical = first(({ name, attribs }) => name === "link" && attribs.rel === "canonical")?.attribs.href;
  const url = file.url ?? (/^https?:\/\//.test(canonical ?? "") ? canonical : undefined);

  // An exported document has no navigation, and a search for its article could only lose some of it.
  const isSite = first((element) => isChrome(element) || element.name === "main" || element.name === "article");
  const warnings = new Warnings();
  const article = isSite ? await articleOf(root, url, warnings) : undefined;
  return [
    {
      title: title ?? (article?.title || named),
      url,
      blocks: article?.blocks.length ? article.blocks : htmlBlocks(html, warnings),
      warnings: warnings.list(),
    },
  ];
}
