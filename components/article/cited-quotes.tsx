"use client";

import { type ReactNode, useState } from "react";

type Quote = { number: number; quote: string | null; title: string };

/** All the quotes behind an article's references, for reading through. They are longer than the article, so they wait. */
export function CitedQuotes({ quotes }: { quotes: Quote[] }): ReactNode {
  const [open, setOpen] = useState(false);
  const shown = quotes.filter(({ quote }) => quote);
  if (shown.length === 0) return null;
  return (
    <details
      onToggle={({ currentTarget }) => setOpen(currentTarget.open)}
      className="mt-4 font-sans text-sm print:not-open:hidden"
    >
      <summary className="w-fit cursor-pointer text-muted hover:text-ink">The quoted words</summary>
      {open && (
        <ol className="mt-3 list-decimal space-y-2 ps-8 marker:text-muted">
          {shown.map(({ number, quote, title }) => (
            <li key={number} value={number} className="break-inside-avoid">
              <p dir="auto" className="wrap-anywhere whitespace-pre-line font-serif text-base">
                {quote}
              </p>
              <p className="text-muted text-xs">
                <bdi>{title}</bdi>
              </p>
            </li>
          ))}
        </ol>
      )}
    </details>
  );
}
