/** Sixty characters of four bytes each still fit a file system's 255. */
const LONGEST = 60;
const RESERVED_ON_WINDOWS = /^(?:con|prn|aux|nul|com\d|lpt\d)(?=\.|$)/i;

/** Keeps the title's own script, and drops only what a file system or a shell would trip over. */
export function fileName(title: string, extension: string): string {
  const safe = title
    .toWellFormed()
    .normalize("NFC")
    .replace(/[^\p{L}\p{M}\p{N}#+_.]+/gu, "-");
  const stem = [...safe.replace(/^[-.#]+/, "")]
    .slice(0, LONGEST)
    .join("")
    .replace(/[-.]+$/, "");
  return `${(stem || "article").replace(RESERVED_ON_WINDOWS, "$&-article")}.${extension}`;
}

/** A docs site makes an address of it, and takes a leading underscore for a page to leave out. */
export const pageName = (title: string): string => fileName(title.toLowerCase().replace(/[#+_]/g, " "), "md");

/** A header holds only ASCII, so the real name goes in its encoded form. */
export function attachment(name: string): string {
  return `attachment; filename="${name.replace(/[^\w.#+-]/gu, "_")}"; filename*=UTF-8''${encodeURIComponent(name)}`;
}
