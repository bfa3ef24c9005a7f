"use client";

import { type ReactNode, useState } from "react";
import { Card } from "#components/ui/card";
import { Segments } from "#components/ui/segments";
import type { Outline } from "#lib/domain/run/outline";
import { type OutlineLine, outlineDiff, outlineLines } from "#lib/domain/run/outline-diff";
import { plural } from "#lib/domain/text/plural";

type Props = { draft: Outline | null; revised: Outline | null; settled: Outline | null };

export function OutlineCard({ draft, revised, settled }: Props): ReactNode {
  const [shown, setShown] = useState<"Draft" | "Revised">("Revised");
  const latest = settled ?? revised;
  const compared = draft?.length && latest ? outlineDiff(draft, latest) : null;
  const lines = shown === "Draft" ? outlineLines(draft ?? []) : (compared ?? outlineLines(latest ?? draft ?? []));
  const dropped = settled && revised?.filter(({ heading }) => !settled.some((kept) => kept.heading === heading));

  let caption = "It is planned once the interviews are over.";
  if (compared && shown === "Revised") caption = "What the research added to the draft (+) and took from it (−).";
  else if (draft?.length) caption = "Drafted from the topic alone, before the research.";
  else if (latest) caption = "";

  const toggle = compared && (
    <Segments label="Outline version" options={["Draft", "Revised"]} value={shown} onChange={setShown} />
  );
  return (
    <Card title="Outline" aria-label="Outline" aside={toggle}>
      <ul className="space-y-1.5">
        {lines.map((line) => (
          <Line key={line.key} line={line} />
        ))}
      </ul>
      <p className="mt-3 text-muted text-xs">
        {caption}
        {!!dropped?.length && ` Dropped for want of facts: ${dropped.map(({ heading }) => heading).join("; ")}.`}
      </p>
    </Card>
  );
}

const CHANGES = {
  kept: { Tag: "span", sign: "", look: "" },
  moved: { Tag: "span", sign: "↕", look: "" },
  added: { Tag: "ins", sign: "+", look: "text-good" },
  removed: { Tag: "del", sign: "−", look: "text-muted" },
} as const;

function Line({ line: { heading, nested, facts, change } }: { line: OutlineLine }): ReactNode {
  const { Tag, sign, look } = CHANGES[change];
  return (
    <li className={`flex items-baseline gap-1.5 ${look} ${nested ? "ps-4" : ""}`}>
      <span aria-hidden className="-ms-1 w-2.5 shrink-0 text-center text-xs">
        {sign}
      </span>
      {sign && <span className="sr-only">{change}:</span>}
      <Tag
        dir="auto"
        className={`min-w-0 font-serif ${nested ? "" : "text-base/5"} ${Tag === "ins" ? "no-underline" : ""}`}
      >
        {heading}
      </Tag>
      {facts > 0 && <span className="ms-auto shrink-0 text-muted text-xs">{plural(facts, "fact")}</span>}
    </li>
  );
}
