import type { ReactNode } from "react";
import { CopyButton } from "../ui/copy-button";
import { Notice } from "../ui/notice";

/** A new link or token. Only its hash is stored, so this is the one chance to copy it. */
export function ShownOnce({ title, secret }: { title: string; secret: string }): ReactNode {
  return (
    <Notice
      tone="good"
      role="status"
      title={title}
      className="mt-3"
      actions={<CopyButton text={secret}>Copy</CopyButton>}
    >
      <code className="block select-all break-all py-1 text-ink text-xs">{secret}</code>
      Copy it now: it is not shown again.
    </Notice>
  );
}
