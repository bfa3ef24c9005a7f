"use client";

import { type ReactNode, useState } from "react";
import { Button, ButtonLink, buttonClass } from "#components/ui/button";
import { Card } from "#components/ui/card";
import { CopyButton } from "#components/ui/copy-button";
import { Checkbox } from "#components/ui/field";

type Texts = { markdown: string; html: string };
type Props = { articleId: string; revision: number; cited: Texts; compact: Texts; clean: Texts };

/** Through the copy event, which unlike the clipboard API also works on a site that is served over plain HTTP. */
function copyFormatted({ html, markdown }: Texts): boolean {
  let copied = false;
  function fill(event: ClipboardEvent): void {
    event.preventDefault();
    event.clipboardData?.setData("text/html", html);
    event.clipboardData?.setData("text/plain", markdown);
    copied = true;
  }
  document.addEventListener("copy", fill);
  document.execCommand("copy");
  document.removeEventListener("copy", fill);
  return copied;
}

function CopyFormatted({ texts }: { texts: Texts }): ReactNode {
  const [said, setSaid] = useState<string | null>(null);
  function copy(): void {
    setSaid(copyFormatted(texts) ? "Copied" : "The browser refused");
    setTimeout(() => setSaid(null), 2000);
  }
  return (
    <Button onClick={copy} aria-live="polite">
      {said ?? "Copy formatted text"}
    </Button>
  );
}

function Choice({ name, about, children }: { name: string; about: string; children: ReactNode }): ReactNode {
  return (
    <li className="flex flex-wrap items-center gap-x-4 gap-y-2 border-t py-3 last:pb-0">
      <div className="min-w-0 flex-1 basis-56">
        <p className="font-semibold">{name}</p>
        <p className="text-muted text-xs">{about}</p>
      </div>
      <div className="flex flex-wrap gap-2">{children}</div>
    </li>
  );
}

export function ExportChoices({ articleId, revision, cited, compact, clean }: Props): ReactNode {
  const [citations, setCitations] = useState(true);
  const [isCompact, setCompact] = useState(false);
  const texts = !citations ? clean : isCompact ? compact : cited;
  const download = (format: string) => (
    <a
      download
      href={`/api/articles/${articleId}/export?format=${format}&revision=${revision}&citations=${citations}${isCompact ? "&references=compact" : ""}`}
      className={buttonClass()}
    >
      Download .{format}
    </a>
  );
  return (
    <Card title="Take it away">
      <Checkbox
        label="Clean copy, without citations"
        hint="For a help centre. With citations, a file also holds the quoted words and the names of your sources."
        checked={!citations}
        onChange={({ target }) => setCitations(!target.checked)}
        className="mb-3"
      />
      {citations && (
        <Checkbox
          label="Short references"
          hint="One for each section of a source, without the quoted words."
          checked={isCompact}
          onChange={({ target }) => setCompact(target.checked)}
          className="mb-3"
        />
      )}
      <ul>
        <Choice name="Markdown" about={citations ? "With footnotes and front matter." : "The title and the text."}>
          <CopyButton text={texts.markdown}>Copy Markdown</CopyButton>
          {download("md")}
        </Choice>
        <Choice name="HTML" about="One file that loads nothing, or text to paste into another editor.">
          <CopyFormatted texts={texts} />
          {download("html")}
        </Choice>
        <Choice name="Word" about={`With real headings, lists and tables${citations ? ", and footnotes" : ""}.`}>
          {download("docx")}
        </Choice>
        <Choice name="PDF" about="Print the article and save it as a PDF. For a clean copy, print the HTML file.">
          <ButtonLink href={`/articles/${articleId}?revision=${revision}`}>Open to print</ButtonLink>
        </Choice>
        <Choice name="JSON" about="Always the whole trail: sentences, verdicts, facts, passages and questions.">
          {download("json")}
        </Choice>
      </ul>
    </Card>
  );
}
