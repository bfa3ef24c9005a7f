import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { Checkbox, TextField } from "#components/ui/field";
import { Loading } from "#components/ui/loading";
import { Notice } from "#components/ui/notice";
import type { Outcome } from "#lib/domain/problem";
import { plural } from "#lib/domain/text/plural";

type Found = Outcome<{ documents: { origin: string; title: string }[]; matching: number }>;
export type FindDocuments = (collection: string, name: string) => Promise<Found>;

type Chosen = string[] | "all";
type Props = {
  collection: string;
  total: number;
  find: FindDocuments;
  chosen: Chosen;
  onChange: (chosen: Chosen) => void;
};

const TYPING_MS = 200;
const NO_ANSWER: Found = { ok: false, code: "unavailable", message: "The server did not answer. Reload the page." };

export function DocumentPicker({ collection, total, find, chosen, onChange }: Props): ReactNode {
  const [name, setName] = useState("");
  const [found, setFound] = useState<Found | null>(null);
  const look = useEffectEvent((name: string) => find(collection, name).catch(() => NO_ANSWER));
  useEffect(() => {
    const timer = setTimeout(() => look(name).then(setFound), name ? TYPING_MS : 0);
    return () => clearTimeout(timer);
  }, [name]);

  const all = chosen === "all";
  function toggle(origin: string, on: boolean): void {
    const before = all ? (found?.ok ? found.value.documents.map((one) => one.origin) : []) : chosen;
    onChange(on ? [...before, origin] : before.filter((other) => other !== origin));
  }
  return (
    <div className="rounded-lg border">
      <div className="flex flex-wrap items-center justify-between gap-2 border-b px-3 py-2">
        <Checkbox
          label={`All ${plural(total, "document")}`}
          checked={all}
          onChange={({ target }) => onChange(target.checked ? "all" : [])}
        />
        {!all && chosen.length > 0 && <p className="me-auto ps-2 text-muted text-xs">{chosen.length} chosen</p>}
        <TextField
          type="search"
          label="Filter by title or path"
          hideLabel
          placeholder="Filter by title or path"
          className="w-full sm:w-56"
          value={name}
          onChange={({ target }) => setName(target.value)}
          onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
        />
      </div>
      <div className="relative h-52 overflow-y-auto px-3 py-2">
        {!found && <Loading />}
        {found?.ok === false && (
          <Notice tone="bad" role="alert">
            {found.message}
          </Notice>
        )}
        {found?.ok && (
          <>
            {found.value.documents.map(({ origin, title }) => (
              <Checkbox
                key={origin}
                label={
                  <>
                    {title} <bdi className="inline-block text-muted text-xs">{origin}</bdi>
                  </>
                }
                checked={all || chosen.includes(origin)}
                onChange={({ target }) => toggle(origin, target.checked)}
              />
            ))}
            {found.value.matching === 0 && <p className="text-muted">No document has that in its title or path.</p>}
            {found.value.matching > found.value.documents.length && (
              <p className="py-1 text-muted text-xs">
                And {plural(found.value.matching - found.value.documents.length, "other")}. Filter to find them.
              </p>
            )}
          </>
        )}
      </div>
    </div>
  );
}
