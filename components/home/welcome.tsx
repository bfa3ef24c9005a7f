import type { ReactNode } from "react";

const STEPS = [
  ["Perspectives", "Several personas look at your topic, each from its own angle."],
  ["Interviews", "They question an expert who answers only from your sources."],
  ["Draft", "The facts become an outline, then sections with citations."],
  ["Review", "Each citation opens its passage, and the question behind it."],
];

export function Welcome(): ReactNode {
  return (
    <div className="pt-4 pb-8 sm:pt-10">
      <h1 className="font-semibold font-serif text-4xl leading-tight sm:text-5xl">No source, no claim.</h1>
      <p className="mt-3 max-w-2xl font-serif text-muted text-xl">
        Stormdesk researches a topic in your documents, then writes an article in which every sentence can be traced.
      </p>
      <ol className="mt-8 grid grid-cols-2 gap-x-4 gap-y-5 lg:grid-cols-4">
        {STEPS.map(([name, what]) => (
          <li key={name} className="border-accent border-t-2 pt-2">
            <p className="font-semibold">{name}</p>
            <p className="mt-0.5 text-muted">{what}</p>
          </li>
        ))}
      </ol>
    </div>
  );
}
