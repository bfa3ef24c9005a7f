import Form from "next/form";
import type { ReactNode } from "react";
import { Button } from "#components/ui/button";
import { Checkbox, TextField } from "#components/ui/field";

export function SearchForm({
  collectionId,
  query,
  explain,
}: {
  collectionId: string;
  query: string;
  explain: boolean;
}): ReactNode {
  return (
    <search>
      <Form action={`/library/${collectionId}/search`} className="flex flex-wrap items-center gap-x-3 gap-y-2">
        <TextField
          key={query}
          type="search"
          name="q"
          label="Search this collection"
          hideLabel
          placeholder="A question, or a few words"
          defaultValue={query}
          maxLength={1000}
          className="min-w-48 flex-1"
        />
        <Button type="submit" variant="primary">
          Search
        </Button>
        <Checkbox name="explain" label="Explain query expansion" defaultChecked={explain} className="w-full" />
      </Form>
    </search>
  );
}
