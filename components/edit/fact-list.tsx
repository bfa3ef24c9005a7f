"use client";

import { type ReactNode, useState } from "react";
import { quoteHref } from "#components/article/addresses";
import { citationClass } from "#components/article/citation";
import { Button } from "#components/ui/button";
import { Checkbox, TextField } from "#components/ui/field";
import type { Citable } from "#lib/domain/editing/citable";
import { plural } from "#lib/domain/text/plural";

export type Citing = {
  /** By fact id, for the facts that the draft cites. */
  numbers: Map<string, number>;
  cite(fact: Citable): void;
  add(fact: Citable): void;
};

const SHOWN = 30;

export function FactSource({ fact }: { fact: Citable }): ReactNode {
  return (
    <a
      href={quoteHref(fact.documentId, fact.place)}
      target="_blank"
      rel="noreferrer"
      dir="auto"
      className="link block py-1 text-xs"
    >
      {fact.source}
    </a>
  );
}

export function FactList({ facts, citing, label }: { facts: Citable[]; citing: Citing; label: string }): ReactNode {
  const item = (fact: Citable) => (
    <li key={fact.id} className="py-2.5">
      <p dir="auto" className="line-clamp-6 font-serif text-[0.9375rem] leading-snug">
        {fact.statement.text}
        {citing.numbers.has(fact.id) && (
          <span className={citationClass(fact.personaId)}>{citing.numbers.get(fact.id)}</span>
        )}
      </p>
      <FactSource fact={fact} />
      <div className="mt-1 flex gap-1.5">
        <Button size="small" onClick={() => citing.cite(fact)}>
          Cite at the cursor
        </Button>
        <Button size="small" variant="quiet" onClick={() => citing.add(fact)}>
          Add as a sentence
        </Button>
      </div>
    </li>
  );
  return (
    <ul aria-label={label} className="divide-y">
      {facts.map(item)}
    </ul>
  );
}

export function FactFinder({ facts, citing }: { facts: Citable[]; citing: Citing }): ReactNode {
  const [filter, setFilter] = useState("");
  const [unusedOnly, setUnusedOnly] = useState(false);
  const [most, setMost] = useState(SHOWN);
  const words = filter.toLowerCase().split(/\s+/);
  // Several personas often find the same sentence. It is listed once, as the fact that the draft cites if there is one.
  const alike = Map.groupBy(facts, ({ source, statement }) => `${source} ${statement.text}`.toLowerCase());
  const found = [...alike]
    .filter(([text]) => words.every((word) => text.includes(word)))
    .flatMap(([, same]) => same.find(({ id }) => citing.numbers.has(id)) ?? same.slice(0, 1))
    .filter(({ id }) => !unusedOnly || !citing.numbers.has(id));
  return (
    <>
      <TextField
        type="search"
        label="Find a fact in the research"
        value={filter}
        onChange={({ target }) => setFilter(target.value)}
      />
      <div className="mt-2 flex items-center justify-between">
        <Checkbox label="Not cited yet" checked={unusedOnly} onChange={({ target }) => setUnusedOnly(target.checked)} />
        <p role="status" className="text-muted text-xs">
          {plural(found.length, "fact")}
        </p>
      </div>
      {found.length === 0 && <p className="mt-3 text-muted">The research has no such fact. Try Search.</p>}
      <FactList label="Facts" facts={found.slice(0, most)} citing={citing} />
      {found.length > most && <Button onClick={() => setMost(most + SHOWN)}>Show more</Button>}
    </>
  );
}
