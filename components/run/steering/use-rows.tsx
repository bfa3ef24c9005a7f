import { useRef, useState } from "react";

export type Row<Value> = Value & { key: number };

type Rows<Value> = {
  rows: Row<Value>[];
  add: (value: Value) => void;
  change: (key: number, change: Partial<Value>) => void;
  remove: (key: number) => void;
  move: (key: number, by: 1 | -1) => void;
  reset: () => void;
};

/** A list that a person edits. Each row keeps its key, and so its focus, as it moves. */
export function useRows<Value>(initial: Value[]): Rows<Value> {
  const fresh = () => initial.map((value, key) => ({ ...value, key }));
  const [rows, setRows] = useState(fresh);
  const nextKey = useRef(initial.length);
  return {
    rows,
    add: (value) => setRows([...rows, { ...value, key: nextKey.current++ }]),
    change: (key, change) => setRows(rows.map((row) => (row.key === key ? { ...row, ...change } : row))),
    remove: (key) => setRows(rows.filter((row) => row.key !== key)),
    move(key, by) {
      const from = rows.findIndex((row) => row.key === key);
      const [row, neighbour] = [rows[from], rows[from + by]];
      if (row && neighbour) setRows(rows.with(from, neighbour).with(from + by, row));
    },
    reset: () => setRows(fresh()),
  };
}
