import { parseHTML } from "linkedom";

/** MediaWiki's own classes for what is not the article, which are the same in every language. */
const NOT_THE_ARTICLE = `style, script, figure, sup.reference, .mw-ref, .references, .reflist, .refbegin, .mw-editsection,
  .toc, .hatnote, .shortdescription, .navbox, .sidebar, .metadata, .ambox, .noprint, .thumb, .gallery, .sistersitebox,
  [role="navigation"], [role="note"], [style*="display:none"]`;

const parse = (html: string) => parseHTML(`<!doctype html><html><head></head><body>${html}</body></html>`).document;

export function textOfHtml(html: string): string {
  return parse(html).body.textContent.trim();
}

/** A whole page holding only the article, so that no footnote number or navigation box is ever quoted. */
export function articleHtml({ title, text }: { title: string; text: string }, language: string): string {
  const page = parse(`<article>${text}</article>`);
  for (const formula of page.querySelectorAll(".mwe-math-element")) {
    const code = page.createElement("code");
    code.textContent = formula.querySelector("math")?.getAttribute("alttext") ?? "";
    formula.replaceWith(code);
  }
  for (const element of page.querySelectorAll(NOT_THE_ARTICLE)) element.remove();
  const heading = page.createElement("h1");
  heading.textContent = title;
  page.querySelector("article")?.prepend(heading);
  return `<!doctype html><html lang="${language}"><head><meta charset="utf-8"></head>${page.body.outerHTML}</html>`;
}
