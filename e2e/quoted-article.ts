import { loadArticle } from "#db/articles/articles";
import { ensureCollection } from "#db/library/collections";
import { passagesOfDocument } from "#db/library/passages";
import { storeFinishedRun } from "#db/runs/runs";
import type { Article } from "#lib/domain/article/article";
import type { HeldBack } from "#lib/domain/article/body";
import { newId } from "#lib/domain/ids";
import { parseProse } from "#lib/domain/prose/parse-prose";
import { type Brief, briefSchema } from "#lib/domain/run/brief";
import type { RunEvent } from "#lib/domain/run/events";
import { BASIC_FACT_WRITER } from "#lib/domain/run/research";
import { addFile } from "#lib/library/add-file";

type Plan = {
  title: string;
  /** Markdown by origin. */
  sources: Record<string, string>;
  /** Documents that are stored already, such as web pages. */
  documentIds?: string[];
  /** What the one question asked. By default the title. */
  question?: string;
  /** The article. `{{some words}}` cites the first sentence, row or code block of the sources that holds them. */
  text: string;
  heldBack?: HeldBack[];
  brief?: Partial<Brief>;
};

/** Stores an article with exactly this text and a whole trail, without running the pipeline. */
export async function storeQuotedArticle(plan: Plan): Promise<Article> {
  const { title, sources, documentIds = [], question = title, text, heldBack = [] } = plan;
  const { id: collectionId } = await ensureCollection("default");
  const passages = [];
  for (const [origin, markdown] of Object.entries(sources)) {
    const [added] = await addFile({ collectionId, origin, bytes: Buffer.from(markdown) });
    passages.push(...(await passagesOfDocument(added?.documentId ?? "")));
  }
  for (const id of documentIds) passages.push(...(await passagesOfDocument(id)));
  const questionId = newId();
  const facts = passages.flatMap(({ id: passageId, text: words, units }) =>
    units.map(({ start, end }) => {
      const quote = words.slice(start, end);
      return { id: newId(), questionId, passageId, statement: quote, quote, start, end };
    }),
  );
  const markdown = text.replace(/\{\{(.+?)\}\}/g, (_, words: string) => {
    const fact = facts.find(({ quote }) => quote.includes(words));
    if (!fact) throw new Error(`No source says "${words}".`);
    return `[@${fact.id}]`;
  });
  const hits = passages.map(({ id, document }) => ({ ...document, passageId: id, documentId: document.id }));
  const events: RunEvent[] = [
    { type: "interview.started", persona: BASIC_FACT_WRITER },
    {
      type: "question.asked",
      question: { id: questionId, personaId: "p0", turn: 1, text: question, queries: [title] },
    },
    { type: "passages.retrieved", questionId, hits, keywords: [] },
    { type: "question.answered", questionId, facts },
    {
      type: "article.published",
      content: {
        title,
        sections: parseProse(
          markdown,
          passages.flatMap(({ spans }) => spans.flatMap(({ href }) => href ?? [])),
        ),
        heldBack,
      },
      note: "Written",
      after: 0,
    },
  ];
  const brief = briefSchema.parse({ topic: title, collectionIds: [collectionId], ...plan.brief });
  const steps = events.map((event) => ({ step: event.type, event }));
  return loadArticle((await storeFinishedRun({ task: { kind: "article" }, brief, author: "Writer" }, steps)).articleId);
}

/** Every kind of block, in two scripts, with a lead that cites in another order than the body. */
export const BACKUPS: Plan = {
  title: "Backups: AC/DC と 人工智能",
  sources: {
    "backups/index.md": `# Backups

Backups run every night. They are kept for 30 days. A restore replaces all data.

![The backup list](list.png)

## Plans

| Plan | Kept |
| --- | --- |
| Starter | 7 days |
| Business | 30 days |

## Restoring

1. Open the dashboard.
2. Run the restore command.

\`\`\`sh
lark restore --site "a<b>"
lark status
\`\`\`
`,
    "ja/index.md":
      "# Backups\n\n解約後30日間はデータを保持します。\n\nNever paste `<script>alert(1)</script>` into a ticket.\n",
  },
  text: `A restore **replaces** all data.{{replaces all}} Backups run every night.{{every night}}{{They are kept}}

## Plans

Backups run every night.{{every night}} See [the price list]() and [the status page](https://status.example.test/).

| Plan | Kept |
| --- | --- |
| Starter | 7 days{{Starter}} |
| Business | 30 days{{Business}} |

## Restoring

1. Open the dashboard.{{dashboard}}
   - It lists \`each\` backup.
2. Run the restore command.{{restore command}}

\`\`\`
lark restore --site "a<b>"
lark status
\`\`\`

{{lark restore}}

### Once more

1. Open the dashboard.{{dashboard}}
2. Never paste <script>alert(1)</script> or ![a picture](https://pictures.example.test/a.png).{{Never paste}}

## 解約

> **日本のお客様:** 解約後30日間はデータを保持します。{{解約後}}
`,
  heldBack: [{ text: "Backups are kept for 90 days.", reason: "The source says 30.", factIds: [], heading: "Plans" }],
};
