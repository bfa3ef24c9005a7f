/** The address if a reader may be sent to it: http, https or mailto. */
export function safeHref(href: string | null | undefined): string | undefined {
  return href && /^(?:https?:\/\/|mailto:)/i.test(href) ? href : undefined;
}

/** The address if it is a path from the root of the sources' own site. A browser takes `//` and `/\` for another host. */
export function sitePath(href: string | null | undefined): string | undefined {
  return href && /^\/(?![/\\])\S*$/.test(href) ? href : undefined;
}
