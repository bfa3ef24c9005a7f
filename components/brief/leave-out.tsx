"use client";

import { type ReactNode, useEffect, useState } from "react";
import { Checkbox, TextField } from "#components/ui/field";
import type { Outcome } from "#lib/domain/problem";

type Found = { origin: string; title: string }[];
export type FindDocuments = (collectionIds: string[], search: string) => Promise<Outcome<Found>>;

type Props = { initial: string[]; collectionIds: string[]; findDocuments: FindDocuments };

const TYPING_PAUSE_MS = 200;

/** A collection may hold thousands of documents, so they are searched for and not listed. */
export function LeaveOut({ initial, collectionIds, findDocuments }: Props): ReactNode {
  const [chosen, setChosen] = useState<Found>(initial.map((origin) => ({ origin, title: origin })));
  const [search, setSearch] = useState("");
  const [found, setFound] = useState<Found>([]);
  const [message, setMessage] = useState("");

  // The list is made anew whenever any field of the form changes.
  const collections = collectionIds.join(" ");
  useEffect(() => {
    if (!search.trim()) return;
    let current = true;
    const timer = setTimeout(async () => {
      const outcome = await findDocuments(collections.split(" "), search).catch(() => null);
      if (!current) return;
      setFound(outcome?.ok ? outcome.value : []);
      if (outcome?.ok) setMessage(outcome.value.length ? "" : "No document in the chosen collections has that name.");
      else setMessage(outcome?.message ?? "The server did not answer.");
    }, TYPING_PAUSE_MS);
    return () => {
      current = false;
      clearTimeout(timer);
    };
  }, [search, collections, findDocuments]);

  const offered = search.trim() ? found : [];
  const rows = new Map([...offered, ...chosen].map((document) => [document.origin, document]));
  return (
    <div className="space-y-2">
      <TextField
        type="search"
        label="Find a document to leave out"
        hideLabel
        placeholder="Find by title or path"
        hint="Ticked documents are not searched: the page that this article replaces, say."
        value={search}
        onChange={(event) => setSearch(event.target.value)}
        onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
      />
      {[...rows].map(([origin, document]) => (
        <Checkbox
          key={origin}
          name="leaveOut"
          value={origin}
          label={document.title}
          hint={document.title === origin ? undefined : origin}
          checked={chosen.some((other) => other.origin === origin)}
          onChange={({ target }) =>
            setChosen(target.checked ? [...chosen, document] : chosen.filter((other) => other.origin !== origin))
          }
        />
      ))}
      <p role="status" className="text-muted">
        {search.trim() && message}
      </p>
    </div>
  );
}
