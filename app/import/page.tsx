import type { Metadata } from "next";
import type { ReactNode } from "react";
import { requireAccess } from "#app/access";
import { ImportForm } from "#components/sources/import-form";
import { Card } from "#components/ui/card";
import { Page, PageHeader } from "#components/ui/layout/page";

export const metadata: Metadata = { title: "Import from STORM" };

export default async function ImportPage(): Promise<ReactNode> {
  await requireAccess("write");
  return (
    <Page width="narrow">
      <PageHeader
        title="Import from STORM"
        description="Audit an article that Stanford's knowledge-storm has written, sentence by sentence."
      />
      <div className="grid gap-5">
        <Card>
          <ImportForm />
        </Card>
        <Card title="What happens">
          <ul className="list-disc space-y-1.5 ps-5">
            <li>
              Each citation leads to the closest words in the snippets that STORM saved, and to the question that found
              them.
            </li>
            <li>Every sentence gets a verdict. One that cites nothing stays in the article and reads “uncited”.</li>
            <li>
              If the numbering no longer matches the reference list, the article says so, and is mended from its draft.
            </li>
            <li>No page is fetched and no language model is called.</li>
          </ul>
        </Card>
      </div>
    </Page>
  );
}
