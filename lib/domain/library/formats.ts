import { Problem } from "#lib/domain/problem";

const EXTENSIONS = {
  markdown: ["md", "markdown", "mdown", "mdx"],
  text: ["txt", "text"],
  rst: ["rst", "rest"],
  asciidoc: ["adoc", "asciidoc"],
  openapi: ["yaml", "yml", "json"],
  html: ["html", "htm", "xhtml"],
  pdf: ["pdf"],
  docx: ["docx", "docm", "dotx"],
  pptx: ["pptx", "pptm", "ppsx"],
  xlsx: ["xlsx", "xlsm"],
  csv: ["csv", "tsv"],
  picture: ["png", "jpg", "jpeg", "webp", "tif", "tiff"],
} satisfies Record<string, string[]>;

export type Format = keyof typeof EXTENSIONS;

export const READABLE =
  "Markdown, reStructuredText, AsciiDoc, OpenAPI, text, HTML, PDF, Word, PowerPoint, Excel, CSV, scans and zips of them";

/** Documents that cannot be read, by the format to save them in. */
const CONVERTIBLE = {
  docx: ["doc", "odt", "rtf", "pages"],
  xlsx: ["xls", "xlsb", "ods", "numbers"],
  pptx: ["ppt", "odp"],
};

const MEDIA_TYPES: [RegExp, Format][] = [
  [/^text\/(?:x-)?markdown/, "markdown"],
  [/^text\/html|^application\/xhtml/, "html"],
  [/^text\/x-rst/, "rst"],
  [/^text\/(?:x-)?asciidoc/, "asciidoc"],
  [/^(?:application|text)\/(?:x-)?(?:yaml|json|vnd\.oai\.openapi)/, "openapi"],
  [/^application\/pdf/, "pdf"],
  [/^text\/(?:csv|tab-separated-values)/, "csv"],
  [/^image\/(?:png|jpeg|webp|tiff)/, "picture"],
  [/wordprocessingml/, "docx"],
  [/presentationml/, "pptx"],
  [/spreadsheetml/, "xlsx"],
];

export const extensionOf = (name: string): string => /\.(\w+)$/.exec(name)?.[1]?.toLowerCase() ?? "";

function keyOf<Key extends string>(table: Record<Key, string[]>, name: string): Key | undefined {
  return (Object.keys(table) as Key[]).find((key) => table[key].includes(extensionOf(name)));
}

export const formatOfName = (name: string): Format | undefined => keyOf(EXTENSIONS, name);

export const formatToSaveIn = (name: string): Format | undefined => keyOf(CONVERTIBLE, name);

export function formatOfMediaType(contentType = ""): Format | undefined {
  return MEDIA_TYPES.find(([pattern]) => pattern.test(contentType.toLowerCase()))?.[1];
}

export const isZip = (name: string): boolean => extensionOf(name) === "zip";

/** In a folder, such a file usually illustrates a page. A TIFF is nearly always a scan, and counts as a document. */
export const isPictureName = (name: string): boolean => formatOfName(name) === "picture" && !/\.tiff?$/i.test(name);

/** Whether a file in a folder is worth trying, if only to say why it cannot be read. Pictures and code are not. */
export const isDocumentName = (name: string): boolean =>
  (Boolean(formatOfName(name) ?? formatToSaveIn(name)) && !isPictureName(name)) || isZip(name);

/** What tools leave in a folder: hidden files, Office's lock files, macOS's resource forks, installed packages. */
export const isClutter = (path: string): boolean => /(?:^|\/)(?:\.|~\$|(?:__MACOSX|node_modules)(?:\/|$))/.test(path);

/** Tells which hidden files to keep. */
export type Keep = (name: string) => boolean;

/** Like `isClutter`, but a file that is wanted is clutter only if its folder is. */
export const isUnwanted = (path: string, keep?: Keep): boolean =>
  isClutter(keep?.(path) ? path.replace(/[^/]*$/, "") : path);

/** Hidden files are where a machine keeps its keys, so no page may pull one in. */
export function refuseHidden(path: string): void {
  if (/(?:^|[/\\])\./.test(path)) throw new Problem("unreadable", "It is a hidden file.");
}
