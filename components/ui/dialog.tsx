"use client";

import { type KeyboardEvent, type ReactNode, useEffect, useId, useRef, useState } from "react";
import { Button, type ButtonLook } from "./button";

type Props = { open: boolean; onClose: () => void; title: string; wide?: boolean; children: ReactNode };

/** In a text area, Enter alone starts a line. */
function submitOnControlEnter({ key, ctrlKey, metaKey, target }: KeyboardEvent): void {
  if (key === "Enter" && (ctrlKey || metaKey) && target instanceof HTMLTextAreaElement) target.form?.requestSubmit();
}

/** The browser's own modal dialog: it holds the focus, closes on Escape and gives the focus back. */
export function Dialog({ open, onClose, title, wide, children }: Props): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useEffect(() => {
    if (!open) return dialog.current?.close();
    dialog.current?.showModal();
    const field = dialog.current?.querySelector<HTMLElement>("input:not([type=hidden]), textarea, select");
    field?.focus();
    // Typing that was kept goes on at its end.
    if (field instanceof HTMLTextAreaElement) field.setSelectionRange(field.value.length, field.value.length);
  }, [open]);
  return (
    <dialog
      ref={dialog}
      aria-labelledby={titleId}
      onKeyDown={submitOnControlEnter}
      onClose={(event) => event.target === dialog.current && onClose()}
      className={`mx-auto mt-[10vh] max-h-[80vh] w-[calc(100%-2rem)] rounded-xl border bg-card p-5 text-start font-sans text-ink text-sm shadow-xl backdrop:bg-[#0008] ${wide ? "max-w-3xl" : "max-w-lg"}`}
    >
      {open && (
        <>
          <div className="mb-3 flex items-start justify-between gap-4">
            <h2 id={titleId} dir="auto" className="min-w-0 font-semibold font-serif text-xl">
              {title}
            </h2>
            <Button variant="quiet" size="small" onClick={onClose}>
              Close
            </Button>
          </div>
          {children}
        </>
      )}
    </dialog>
  );
}

type ButtonProps = ButtonLook & Pick<Props, "title" | "wide" | "children"> & { label: ReactNode };

/** A button that opens a dialog. An `ActionForm` inside it closes it by succeeding. */
export function DialogButton({ label, title, wide, children, ...look }: ButtonProps): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button {...look} onClick={() => setOpen(true)}>
        {label}
      </Button>
      <Dialog open={open} onClose={() => setOpen(false)} title={title} wide={wide}>
        {children}
      </Dialog>
    </>
  );
}
