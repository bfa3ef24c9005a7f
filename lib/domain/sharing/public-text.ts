import { type Article, evidenceOf } from "#lib/domain/article/article";
import { makeSentence, type Section, type Sentence } from "#lib/domain/article/body";
import type { Passage } from "#lib/domain/library/document";
import { safeHref } from "#lib/domain/text/safe-href";
import { hasCredentials, hostOf, isPrivateAddress, isPrivateBareHost } from "./private-address";

/** Which documents are private, and the hosts that are known to be. */
export type Privacy = { documentIds: Set<string>; hosts: string[] };

/** An article's words as a public link shows them, and the addresses that were taken out for that. */
export type PublicText = { title: string; sections: Section[]; withheld: string[]; clean(text: string): string };

const HOST = String.raw`(?:(?:[a-z\d-]+\.)+[a-z]{2,}|\d{1,3}(?:\.\d{1,3}){3})(?::\d+)?`;
const NEVER_INSIDE = String.raw`\s<>"'\x60“”「」。、`;
/** With a scheme, or else a host with a path, as in `wiki.example.com/page`. It never ends in punctuation. */
const WRITTEN_ADDRESS = new RegExp(
  String.raw`(?:\b[a-z][a-z\d+]{1,15}://|(?<![\w./@-])(?:www\.|${HOST}/))[^${NEVER_INSIDE}]*[^${NEVER_INSIDE}.,;:!?)\]]`,
  "gi",
);
const BARE_HOST = String.raw`(?<![\w./@-]|version )${HOST}(?![\w-]|\.\w)(?:\?[^${NEVER_INSIDE}]*[^${NEVER_INSIDE}.,;:!?)\]])?`;
const ADDRESS_OR_HOST = new RegExp(`${WRITTEN_ADDRESS.source}|${BARE_HOST}`, "gi");
const SCHEME = /^[a-z][a-z\d+]*:(?!\d)/i;
const IN_ITS_PLACE = "[private address]";

function addressesIn({ text, spans, document }: Passage): string[] {
  const linked = spans.flatMap(({ href }) => href ?? []);
  return [...linked, ...(text.match(WRITTEN_ADDRESS) ?? []), document.url ?? document.origin];
}

/** Replaces written addresses, and moves the spans and cells to fit. */
function replacing(sentence: Sentence, isWithheld: (address: string) => boolean): Sentence {
  const found = [...sentence.text.matchAll(ADDRESS_OR_HOST)].filter(([address]) => isWithheld(address));
  let now = sentence;
  for (const { index, 0: address } of found.toReversed()) {
    const { length } = address;
    const moved = (at: number) => (at <= index ? at : Math.max(at, index + length) - length + IN_ITS_PLACE.length);
    const fitted = <Range extends { start: number; end: number }>(range: Range) => ({
      ...range,
      start: moved(range.start),
      end: moved(range.end),
    });
    const text = now.text.slice(0, index) + IN_ITS_PLACE + now.text.slice(index + length);
    now = { ...now, text, spans: now.spans.map(fitted), ...(now.cells && { cells: now.cells.map(fitted) }) };
  }
  return now;
}

/** An address with credentials is never shown. The other private ones are if `showPrivate` is set. */
export function publicText(article: Article, privacy: Privacy, showPrivate: boolean): PublicText {
  const isPrivate = ({ document }: Passage) => privacy.documentIds.has(document.id);
  const { passages } = article.research;
  const known = new Set(passages.filter((passage) => !isPrivate(passage)).flatMap(addressesIn));
  const confidential = new Set(passages.filter(isPrivate).flatMap(addressesIn));
  // A page that is private only for the key in its address says nothing about its host.
  const fetched = passages.filter((passage) => isPrivate(passage) && passage.document.source !== "library");
  const hosts = fetched.flatMap(({ document: { url } }) => (url && !hasCredentials(url) ? hostOf(url) : []));
  const privateHosts = [...new Set([...privacy.hosts, ...hosts])];
  const evidence = evidenceOf(article.research);
  const withheld = new Set<string>();

  function isWithheld(address: string, fromPrivateSource = false): boolean {
    const whole = SCHEME.test(address) ? address : `https://${address}`;
    const suspect =
      fromPrivateSource ||
      confidential.has(address) ||
      confidential.has(whole) ||
      (hostOf(whole) !== "" && isPrivateAddress(whole, privateHosts));
    const hidden = hasCredentials(whole) || (suspect && !showPrivate && !known.has(address));
    if (hidden) withheld.add(address);
    return hidden;
  }
  function isWithheldInText(written: string): boolean {
    if (written.search(WRITTEN_ADDRESS) === 0) return isWithheld(written);
    const isPublished = () => passages.some((passage) => !isPrivate(passage) && passage.text.includes(written));
    const hidden =
      hasCredentials(`https://${written}`) ||
      (!showPrivate && isPrivateBareHost(written, privateHosts) && !isPublished());
    if (hidden) withheld.add(written);
    return hidden;
  }
  const clean = (text: string) =>
    text.replace(ADDRESS_OR_HOST, (address) => (isWithheldInText(address) ? IN_ITS_PLACE : address));

  function cleanSentence(sentence: Sentence): Sentence {
    // Its source's links may resolve differently today, so they cannot be told by their addresses alone.
    const fromPrivate = sentence.factIds.some((factId) => {
      const passage = evidence.get(factId)?.passage;
      return !passage || isPrivate(passage);
    });
    const spans = sentence.spans.map(({ href, ...span }) => {
      const shown = span.kind === "link" && safeHref(href);
      return shown && !isWithheld(shown, fromPrivate) ? { ...span, href } : span;
    });
    const cleaned = replacing({ ...sentence, spans }, isWithheldInText);
    // An id is a hash of the words, against which a guess at what was taken out could be tried.
    if (cleaned.text === sentence.text) return cleaned;
    return { ...cleaned, id: sentence.id.replace(/^[^-]+/, makeSentence(cleaned, cleaned.factIds).id) };
  }

  const sections = article.sections.map(({ heading, level, blocks }) => ({
    heading: heading && clean(heading),
    level,
    blocks: blocks.map((block) => ({
      ...block,
      ...(block.label && { label: clean(block.label) }),
      ...(block.columns && { columns: block.columns.map(clean) }),
      sentences: block.sentences.map(cleanSentence),
    })),
  }));
  return { title: clean(article.title), sections, withheld: [...withheld], clean };
}
