import { reasonOf } from "#lib/domain/editing/marks";
import { type Audit, auditRows, needsALook, worstFirst } from "#lib/domain/review/audit-rows";
import type { Evidence } from "#lib/domain/run/research";
import { plural } from "#lib/domain/text/plural";
import { type RichText, sliceRich } from "#lib/domain/text/rich-text";

import { type Article, evidenceOf } from "./article";
import { citationNumbers, type Sentence } from "./body";
import { placeOf } from "./cited-sources";
import { copiedSentences } from "./copied";

/** `path` leads to where it can be dealt with. */
export type LooseEnd = { text: string; detail: string; path: string };

/** What an export cannot settle by itself. */
export type LooseEnds = { sentences: LooseEnd[]; links: LooseEnd[]; pictures: LooseEnd[]; copies: LooseEnd[] };

function picturesLeftOut({ sections, research }: Article): LooseEnd[] {
  const evidence = evidenceOf(research);
  const cited = [...citationNumbers(sections).keys()].flatMap((factId) => evidence.get(factId)?.passage ?? []);
  return [...new Set(cited)].flatMap((passage) =>
    passage.spans
      .filter(({ kind }) => kind === "image")
      .map(({ start, end, href }) => ({
        text: passage.text.slice(start, end) || href?.split("/").at(-1)?.slice(0, 80) || "A picture",
        detail: [passage.document.title, placeOf(passage)].filter(Boolean).join(" › "),
        path: `/library/documents/${passage.document.id}?passage=${passage.id}`,
      })),
  );
}

const linkWords = ({ text, spans }: RichText, resolved: boolean): string[] =>
  spans
    .filter(({ kind, href }) => kind === "link" && Boolean(href) === resolved)
    .map(({ start, end }) => text.slice(start, end));

/** The writers drop a link that has no address and keep its words, so those are looked for in the quotes too. */
function lostLinks(sentence: Sentence, evidence: Map<string, Evidence>): string[] {
  const theirs = sentence.factIds
    .flatMap((factId) => evidence.get(factId) ?? [])
    .flatMap(({ fact, passage }) => linkWords(sliceRich(passage, fact.start, fact.end), false));
  const isMended = (words: string) =>
    linkWords(sentence, true).some((own) => own.includes(words) || words.includes(own));
  const lost = theirs.filter((words) => sentence.text.includes(words) && !isMended(words));
  return [...new Set([...linkWords(sentence, false), ...lost])];
}

export function looseEndsOf(article: Article, audit: Audit): LooseEnds {
  const address = `/articles/${article.id}`;
  const latest = article.number === article.latestRevision;
  const old = `${address}?revision=${article.number}`;
  const sentences = worstFirst(auditRows(audit).filter(needsALook)).map((row) => ({
    text: row.sentence.text,
    detail: reasonOf(row),
    path: latest ? `${address}/audit?sentence=${row.sentence.id}` : old,
  }));
  const everySentence = article.sections.flatMap(({ blocks }) => blocks.flatMap((block) => block.sentences));
  const evidence = evidenceOf(article.research);
  const links = everySentence.flatMap((sentence) =>
    lostLinks(sentence, evidence).map((text) => ({
      text,
      detail: sentence.text,
      path: latest ? `${address}/edit` : old,
    })),
  );
  const copies = copiedSentences(article).map(({ sentence, from: { passage } }) => ({
    text: sentence.text,
    detail: `From ${[passage.document.title, placeOf(passage)].filter(Boolean).join(" › ")}`,
    path: latest ? `${address}/edit` : old,
  }));
  return { sentences, links, pictures: picturesLeftOut(article), copies };
}

/** Such as "2 flagged sentences, 1 unresolved link". Empty when there is nothing. */
export function summaryOf({ sentences, links, pictures, copies }: LooseEnds): string {
  return [
    sentences.length > 0 && plural(sentences.length, "flagged sentence"),
    links.length > 0 && plural(links.length, "unresolved link"),
    pictures.length > 0 && `${plural(pictures.length, "picture")} left out`,
    copies.length > 0 && `${plural(copies.length, "sentence")} copied word for word`,
  ]
    .filter(Boolean)
    .join(", ");
}
