import { type ZodType, z } from "zod";
import { useKept } from "#components/kept/use-kept";
import { contentId } from "#lib/domain/ids";

export type Row<Value> = Value & { key: number };

type Rows<Value> = {
  rows: Row<Value>[];
  add: (value: Value) => void;
  change: (key: number, change: Partial<Value>) => void;
  remove: (key: number) => void;
  move: (key: number, by: 1 | -1) => void;
  reset: () => void;
};

/** A list that a person edits, kept until `reset`. Each row keeps its key, and so its focus, as it moves. */
export function useRows<Value>(name: string, schema: ZodType<Value>, initial: Value[]): Rows<Value> {
  // A run that stops a second time proposes another list, to which the earlier changes do not apply.
  const [rows, setRows, reset] = useKept<Row<Value>[]>(
    `${name}:${contentId(JSON.stringify(initial))}`,
    z.array(z.intersection(schema, z.object({ key: z.int() }))),
    initial.map((value, key) => ({ ...value, key })),
  );
  const nextKey = Math.max(initial.length, ...rows.map(({ key }) => key + 1));
  return {
    rows,
    add: (value) => setRows([...rows, { ...value, key: nextKey }]),
    change: (key, change) => setRows(rows.map((row) => (row.key === key ? { ...row, ...change } : row))),
    remove: (key) => setRows(rows.filter((row) => row.key !== key)),
    move(key, by) {
      const from = rows.findIndex((row) => row.key === key);
      const [row, neighbour] = [rows[from], rows[from + by]];
      if (row && neighbour) setRows(rows.with(from, neighbour).with(from + by, row));
    },
    reset,
  };
}
