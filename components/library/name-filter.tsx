import Form from "next/form";
import type { ReactNode } from "react";
import { TextField } from "../ui/field";

/** `kept` are the address's other parameters. */
export function NameFilter({
  action,
  name,
  kept,
}: {
  action: string;
  name: string;
  kept: Record<string, string>;
}): ReactNode {
  return (
    <Form action={action} prefetch={false} scroll={false} className="w-full sm:w-64">
      {Object.entries(kept).map(([field, value]) => (
        <input key={field} type="hidden" name={field} value={value} />
      ))}
      <TextField
        label="Filter by title or path"
        hideLabel
        name="name"
        type="search"
        defaultValue={name}
        placeholder="Filter by title or path"
      />
    </Form>
  );
}
