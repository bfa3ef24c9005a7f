import type { ReactNode } from "react";

export function Welcome(): ReactNode {
  return (
    <div className="pt-4 pb-8 sm:pt-10">
      <h1 className="font-semibold font-serif text-4xl leading-tight sm:text-5xl">No source, no claim.</h1>
      <p className="mt-3 max-w-2xl font-serif text-muted text-xl">
        Stormdesk writes, verifies and answers from your documents. Every sentence leads to their exact words.
      </p>
    </div>
  );
}
