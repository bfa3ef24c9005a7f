const OPENING = /^\s*<think(?:ing)?>/i;
const CLOSING = /<\/think(?:ing)?>/i;

/** A reply, whole or so far, without the thinking that comes before it. */
export function withoutThinking(reply: string): string {
  const closing = CLOSING.exec(reply);
  if (closing) return withoutThinking(reply.slice(closing.index + closing[0].length));
  const text = reply.trimStart();
  const opensTag = text.length < "<thinking>".length && "<thinking>".startsWith(text.toLowerCase());
  return opensTag || OPENING.test(text) ? "" : text;
}

export function thinkingIn(reply: string): { opened: boolean; closed: boolean } {
  return { opened: OPENING.test(reply), closed: CLOSING.test(reply) };
}
