import { globSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { expect, test } from "vitest";

const folderOf = (path: string) => /^(db|lib\/[^/]+)\//.exec(path)?.[1];

// Biome refuses a cycle between files. Two folders can import each other without one.
test("no folder of lib imports one that leads back to it", () => {
  const imports = new Map<string | undefined, Map<string, string>>();
  for (const path of globSync("{db,lib}/**/*.ts", { exclude: ["**/*.test.ts", "**/fixtures"] })) {
    const file = path.replaceAll("\\", "/");
    const targets = imports.get(folderOf(file)) ?? new Map();
    imports.set(folderOf(file), targets);
    for (const [, name = ""] of readFileSync(file, "utf8").matchAll(/(?:from |import\()"([#.][^"]+)"/g)) {
      const folder = folderOf(name.startsWith("#") ? name.slice(1) : posix.join(posix.dirname(file), name));
      if (folder && folder !== folderOf(file)) targets.set(folder, `${file} imports ${name}`);
    }
  }
  const reaches = (from: string, to: string | undefined, seen = new Set<string>()): boolean =>
    from === to ||
    (!seen.has(from) && [...(imports.get(from)?.keys() ?? [])].some((next) => reaches(next, to, seen.add(from))));

  expect(imports.size).toBeGreaterThan(10);
  const circular = [...imports].flatMap(([folder, targets]) =>
    [...targets].filter(([target]) => reaches(target, folder)),
  );
  expect(circular.map(([, example]) => example)).toEqual([]);
});
