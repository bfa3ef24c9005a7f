import Form from "next/form";
import type { ReactNode } from "react";
import { Button } from "../ui/button";
import { TextField } from "../ui/field";

export function SearchBox({ action }: { action: string }): ReactNode {
  return (
    <search className="mb-4">
      <Form action={action} prefetch={false} className="flex gap-2">
        <TextField
          label="Search this collection"
          hideLabel
          name="q"
          type="search"
          required
          placeholder="Find passages"
          className="flex-1"
        />
        <Button type="submit">Search</Button>
      </Form>
    </search>
  );
}
