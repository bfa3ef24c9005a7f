import { z } from "zod";
import { type Article, evidenceOf } from "#lib/domain/article/article";
import { type Block, makeSentence, type Section } from "#lib/domain/article/body";
import { citationsShown, introducersOf } from "#lib/domain/article/code-citations";
import { unitsOf } from "#lib/domain/run/research";
import { plain } from "#lib/domain/text/rich-text";
import { type Reference, referencesOf } from "./references";

export const referenceStyleSchema = z.enum(["full", "compact"]);

/** Without `citations`, a clean copy for a help centre. */
export type ExportOptions = { citations: boolean; references?: z.infer<typeof referenceStyleSchema> };

/** What every format writes. A sentence's `factIds` are the ids of the references that stand after it. */
export type CitedText = { sections: Section[]; references: Map<string, Reference> };

export function citedText(article: Article, { citations, references: style }: ExportOptions): CitedText {
  const byFact = citations ? referencesOf(article, style === "compact") : new Map<string, Reference>();
  const evidence = evidenceOf(article.research);
  const introducers = introducersOf(article.sections);

  function exported(block: Block): Block[] {
    const sentences = block.sentences.map((sentence) => {
      const ids = [...citationsShown(sentence, introducers).keys()].flatMap((factId) => byFact.get(factId)?.id ?? []);
      return { ...sentence, factIds: [...new Set(ids)] };
    });
    if (block.kind !== "code") return [{ ...block, sentences }];
    const cited = block.sentences.flatMap(({ factIds }) => factIds.flatMap((factId) => evidence.get(factId) ?? []));
    const language = block.language ?? cited.flatMap(unitsOf).find((unit) => unit.language)?.language;
    const code = { ...block, language, sentences: sentences.map((sentence) => ({ ...sentence, factIds: [] })) };
    const own = sentences.flatMap(({ factIds }) => factIds);
    // Nothing introduces it. Inside the code, a citation would be copied along with the command.
    return own.length
      ? [code, { kind: "prose", depth: block.depth, sentences: [makeSentence(plain("Source:"), own)] }]
      : [code];
  }

  return {
    sections: article.sections.map((section) => ({ ...section, blocks: section.blocks.flatMap(exported) })),
    references: new Map([...byFact.values()].map((reference) => [reference.id, reference])),
  };
}
