"use client";

import { type FormEvent, type ReactNode, useState } from "react";
import { Button } from "#components/ui/button";
import { Card } from "#components/ui/card";
import { Checkbox, Select, TextField } from "#components/ui/field";
import { Notice } from "#components/ui/notice";
import { useAction } from "#components/ui/use-action";
import type { Outcome } from "#lib/domain/problem";

type Prepared = { name: string; notes: string[] };
type Props = {
  articleId: string;
  revision: number;
  fileName: string;
  prepare(form: FormData): Promise<Outcome<Prepared>>;
};

export function PublishForm({ articleId, revision, fileName, prepare }: Props): ReactNode {
  const { run, pending, error } = useAction();
  const [prepared, setPrepared] = useState<Prepared | null>(null);

  function submit(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    const form = new FormData(event.currentTarget);
    const query = new URLSearchParams([...form].map(([name, value]) => [name, String(value)]));
    setPrepared(null);
    // A download can show neither an error nor a note, so the page is made once before it.
    run(
      () => prepare(form),
      (made) => {
        setPrepared(made);
        const href = `/api/articles/${articleId}/publish?revision=${revision}&${query}`;
        Object.assign(document.createElement("a"), { href, download: "" }).click();
      },
    );
  }

  return (
    <Card title="Publish to a docs site">
      <form onSubmit={submit} className="space-y-3">
        <p className="text-muted">
          A page that builds as it is, and a file of its citations, by which CI tells when a source has changed under
          it.
        </p>
        <div className="grid gap-3 sm:grid-cols-2">
          <Select label="Site" name="for" defaultValue="mkdocs">
            <option value="mkdocs">MkDocs</option>
            <option value="docusaurus">Docusaurus</option>
            <option value="markdown">Plain Markdown</option>
          </Select>
          <TextField label="Page" name="to" defaultValue={fileName} hint="Its path below the docs folder." required />
        </div>
        <Checkbox
          name="links"
          value="true"
          label="The sources are pages of the same site"
          hint="Keeps relative links and images. Otherwise they become plain text, since a dead one stops the build."
        />
        <Button type="submit" aria-disabled={pending}>
          {pending ? "Preparing…" : "Download page and citations"}
        </Button>
        {error && (
          <Notice tone="bad" role="alert">
            {error}
          </Notice>
        )}
        {prepared && (
          <Notice tone={prepared.notes.length ? "warn" : "good"} role="status" className="wrap-anywhere">
            <p>
              Commit both files of the zip side by side: {prepared.name}, and the hidden one that quotes your sources.
              They replace a page of that name, so look at the diff first.
            </p>
            {prepared.notes.map((note) => (
              <p key={note} className="mt-1">
                {note}
              </p>
            ))}
          </Notice>
        )}
      </form>
    </Card>
  );
}
