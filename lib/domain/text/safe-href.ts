/** The address if a reader may be sent to it: http, https or mailto. */
export function safeHref(href: string | null | undefined): string | undefined {
  return href && /^(?:https?:\/\/|mailto:)/i.test(href) ? href : undefined;
}
