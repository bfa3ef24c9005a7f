const EXTENSIONS = {
  markdown: ["md", "markdown", "mdown", "mdx"],
  text: ["txt", "text"],
} as const;

export type Format = keyof typeof EXTENSIONS;

export const extensionOf = (name: string): string => /\.(\w+)$/.exec(name)?.[1]?.toLowerCase() ?? "";

export function formatOfName(name: string): Format | undefined {
  const extension = extensionOf(name);
  return (Object.keys(EXTENSIONS) as Format[]).find((format) =>
    EXTENSIONS[format].some((known) => known === extension),
  );
}

const MEDIA_TYPES: Record<string, Format> = { "text/markdown": "markdown", "text/plain": "text" };

export function formatOfMediaType(contentType = ""): Format | undefined {
  return MEDIA_TYPES[contentType.replace(/;.*/, "").trim().toLowerCase()];
}
