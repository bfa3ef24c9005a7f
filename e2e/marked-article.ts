import type { Article } from "#lib/domain/article/article";
import { saveWebSettings } from "#lib/http/web-settings";
import { storePage } from "#lib/library/store-page";
import { storeQuotedArticle } from "./quoted-article";

/** Stands in every field of every private source below. */
export const MARKER = "zqsecret";

export async function storedPage(url: string, title: string, body: string): Promise<string> {
  const bytes = Buffer.from(`<html><title>${title}</title><body><h1>${title}</h1>${body}</body></html>`);
  return (await storePage({ source: "web", url, bytes, contentType: "text/html" })).id;
}

/** An article on two files, two private pages and a public one. Nothing is fetched. */
export async function storeMarkedArticle(): Promise<Article> {
  await saveWebSettings({ privateHosts: [`wiki.${MARKER}.example.com`] });
  const documentIds = [
    await storedPage(
      `https://wiki.${MARKER}.example.com/${MARKER}`,
      `Wiki ${MARKER}`,
      `<h2>${MARKER} part</h2><p>Pagers rotate weekly ${MARKER}.</p>`,
    ),
    await storedPage(
      `https://files.example.com/doc?token=${MARKER}key`,
      `Shared ${MARKER}`,
      `<p>Audits happen yearly ${MARKER}.</p>`,
    ),
    await storedPage(
      "https://www.example.org/law",
      "The law",
      '<p>Buyers may withdraw, says <a href="https://www.example.org/act">the act</a>.</p>',
    ),
  ];
  // The decision must outlive the setting that it was made by.
  await saveWebSettings({ privateHosts: [] });
  return storeQuotedArticle({
    title: "Refunds",
    question: `What does Policy ${MARKER} say of refunds?`,
    documentIds,
    sources: {
      [`${MARKER}/policy.md`]: `---\nurl: https://help.example.com/${MARKER}\n---\n# Policy ${MARKER}\n\n## Rules ${MARKER}\n\nRefunds take a week ${MARKER}, see [the form](https://forms.example.com/${MARKER}).\n\n| Plan ${MARKER} | Days |\n|-|-|\n| Pro | 7 |\n`,
      [`${MARKER}-salaries.txt`]: `Payroll runs monthly ${MARKER}.`,
    },
    text: `Use [the form](https://forms.example.com/${MARKER}) or https://forms.example.com/${MARKER} **today**.{{Refunds take}} Pay is monthly ![chart](https://cdn.example.com/${MARKER}.png).{{Payroll}}

## On call at http://10.0.0.5/${MARKER}

Try forms.example.com/${MARKER}, 10.0.0.5/${MARKER} or wiki.corp/${MARKER}, but not Node.js/npm or 1.5/2. See [the rota](https://wiki.${MARKER}.example.com/rota), and [the file](https://files.example.com/doc?token=${MARKER}key).

- The pager moves.{{Pagers}}
- Audits are annual.{{Audits}}
- You may withdraw under [the act](https://www.example.org/act).{{Buyers}}

| Where | Days |
| - | - |
| http://billing.internal/${MARKER} | 7{{Pro}} |

\`\`\`
curl https://admin:${MARKER}key@api.example.com/
\`\`\`
`,
  });
}
