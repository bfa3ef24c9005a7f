export const escapeHtml = (text: string): string => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** An element around HTML, for the readers that turn their markup into HTML first. Empty attributes are left out. */
export function element(name: string, inner: string, attributes: Record<string, string | undefined> = {}): string {
  const written = Object.entries(attributes).map(([key, value]) => (value ? ` ${key}="${escapeHtml(value)}"` : ""));
  return `<${name}${written.join("")}>${inner}</${name}>`;
}

export const codeBlock = (code: string, language?: string): string =>
  element("pre", escapeHtml(code), { "data-lang": language });
