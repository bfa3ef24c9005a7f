"use client";

import { type ReactNode, useState } from "react";
import { Button, type ButtonLook } from "./button";
import { Dialog } from "./dialog";
import { TextArea } from "./field";

/** `path` is copied as a whole address on this site. */
type Props = ButtonLook & { text?: string; path?: string; children: ReactNode };

export function CopyButton({ text = "", path, children, ...look }: Props): ReactNode {
  const [copied, setCopied] = useState(false);
  const [byHand, setByHand] = useState<string | null>(null);

  async function copy(): Promise<void> {
    const value = path ? new URL(path, location.href).href : text;
    try {
      await navigator.clipboard.writeText(value);
      setCopied(true);
      setTimeout(() => setCopied(false), 2000);
    } catch {
      // Browsers keep the clipboard from pages that are served over plain HTTP.
      setByHand(value);
    }
  }

  return (
    <>
      <Button {...look} onClick={copy} aria-live="polite">
        {copied ? "Copied" : children}
      </Button>
      <Dialog open={byHand !== null} onClose={() => setByHand(null)} title="Copy this">
        <TextArea
          label="The browser refused the clipboard"
          readOnly
          value={byHand ?? ""}
          onFocus={(event) => event.target.select()}
        />
      </Dialog>
    </>
  );
}
