import { existsSync, statSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { messageOf, Problem } from "#lib/domain/problem";
import { loadFile } from "#lib/library/entries";
import { foldersUpFrom, pathFrom } from "#lib/library/paths";
import { decode } from "#lib/library/readers/decode";
import {
  DISMISSALS_FILE,
  type Dismissal,
  type Dismissals,
  dismissalsText,
  parseDismissals,
} from "#lib/verify/dismissals";
import { isUnchecked, type SettledSentence } from "#lib/verify/settle";

export type DismissalsFile = { path: string; pages: Dismissals };

const isInside = (folder: string, path: string) => foldersUpFrom(resolve(path)).includes(resolve(folder));

/** The nearest one above all the paths. A new one goes to the top of their repository, or else to their own folder. */
export async function dismissalsFor(paths: string[]): Promise<DismissalsFile> {
  const first = resolve(paths[0] ?? ".");
  const above = foldersUpFrom(statSync(first).isDirectory() ? first : dirname(first)).filter((folder) =>
    paths.every((path) => isInside(folder, path)),
  );
  const found = above.find((folder) => [DISMISSALS_FILE, ".git"].some((name) => existsSync(join(folder, name))));
  const path = join(found ?? above[0] ?? ".", DISMISSALS_FILE);
  return { path, pages: existsSync(path) ? parseDismissals(decode({ bytes: await loadFile(path) }), path) : new Map() };
}

const gonePages = ({ path, pages }: DismissalsFile) =>
  [...pages.keys()].filter((page) => !existsSync(join(dirname(path), page)));

/** Makes a function that gives a page's keys. Those of a page that is gone hold anywhere, since it may have moved. */
export function dismissedKeys(file: DismissalsFile): (page: string) => string[] {
  const moved = gonePages(file).flatMap((page) => file.pages.get(page) ?? []);
  return (page) => [...(file.pages.get(pathFrom(dirname(file.path), page)) ?? []), ...moved].map(({ key }) => key);
}

type Judged = { file: string; sentence: SettledSentence };

/**
 * Adds the flag with this key. With `all` it adds every flag that has a verdict, and drops the entries below `paths`
 * whose flag is no more. Gives the numbers added and dropped.
 */
export async function dismiss(
  paths: string[],
  results: Judged[],
  { which, reason }: { which: string; reason?: string },
): Promise<{ path: string; added: number; dropped: number }> {
  const file = await dismissalsFor(paths);
  const folder = dirname(file.path);
  const all = which === "all";
  if (!all && !results.some(({ sentence }) => sentence.key === which))
    throw new Problem("not-found", `No flag on these pages has the key ${which}. Verify them again to see the keys.`);
  // Without a verdict for each sentence, nobody can say which flags are no more.
  const prunes = all && !results.some(({ sentence }) => isUnchecked(sentence));
  const gone = gonePages(file);
  const moved = gone.flatMap((page) => file.pages.get(page) ?? []);
  const pages: Dismissals = new Map(file.pages);
  if (prunes) for (const page of gone) if (paths.some((path) => isInside(path, join(folder, page)))) pages.delete(page);

  let added = 0;
  for (const [page, judged] of Map.groupBy(results, (result) => pathFrom(folder, result.file))) {
    const former = file.pages.get(page) ?? [];
    const entries = new Map<string, Dismissal>(prunes ? [] : former.map((entry) => [entry.key, entry]));
    for (const { sentence } of judged) {
      const { key, text, flags } = sentence;
      if (!key || !(all || key === which)) continue;
      const known = entries.get(key) ?? [...former, ...moved].find((entry) => entry.key === key);
      if (known) entries.set(key, all ? known : { ...known, reason: reason ?? known.reason });
      else if (!all || (flags.length && !isUnchecked(sentence))) {
        const flag = flags.map((one) => `${one.kind}: ${one.reason}`).join(" ");
        const before = former.find((entry) => entry.sentence === text)?.reason;
        entries.set(key, { sentence: text, flag, reason: (all && before) || reason || before, key });
        added++;
      }
    }
    pages.set(page, [...entries.values()]);
  }
  await writeFile(file.path, dismissalsText(pages)).catch((error) => {
    throw new Problem("unavailable", `Could not write ${file.path}: ${messageOf(error)}`);
  });
  const count = (some: Dismissals) => [...some.values()].flat().length;
  return { path: file.path, added, dropped: Math.max(0, count(file.pages) + added - count(pages)) };
}
