import { diffArrays } from "diff";
import type { Outline } from "./outline";

export type OutlineLine = {
  /** Unique within one list of lines. */
  key: string;
  heading: string;
  nested: boolean;
  facts: number;
  change: "kept" | "added" | "removed" | "moved";
};

export function outlineLines(outline: Outline): OutlineLine[] {
  const seen = new Map<string, number>();
  const line = (path: string[], facts: number): OutlineLine => {
    const name = JSON.stringify(path).toLowerCase();
    seen.set(name, (seen.get(name) ?? 0) + 1);
    return { key: name + seen.get(name), heading: path.at(-1) ?? "", nested: path.length > 1, facts, change: "kept" };
  };
  return outline.flatMap(({ heading, subheadings, factIds }) => [
    line([heading], factIds.length),
    ...subheadings.map((subheading) => line([heading, subheading], 0)),
  ]);
}

/** The lines of `after` in order, with those that only `before` had at the places where they stood. */
export function outlineDiff(before: Outline, after: Outline): OutlineLine[] {
  const [old, now] = [outlineLines(before), outlineLines(after)];
  const has = (lines: OutlineLine[], { key }: OutlineLine) => lines.some((line) => line.key === key);
  return diffArrays(old, now, { comparator: (a, b) => a.key === b.key }).flatMap(({ added, removed, value }) =>
    value.flatMap((line): OutlineLine[] => {
      if (removed) return has(now, line) ? [] : [{ ...line, change: "removed" }];
      if (added) return [{ ...line, change: has(old, line) ? "moved" : "added" }];
      return now.filter(({ key }) => key === line.key);
    }),
  );
}
