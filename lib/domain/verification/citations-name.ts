/** Hidden, because MkDocs copies every other file into the site, and this one quotes the sources. */
export const citationsFileOf = (page: string): string => page.replace(/[^/\\]*$/, ".$&.citations.yml");

export const isCitationsFile = (path: string): boolean => /(?:^|[/\\])\.[^/\\]+\.citations\.yml$/.test(path);
