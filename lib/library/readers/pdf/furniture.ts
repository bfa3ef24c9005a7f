import type { Fragment } from "./fragments";

const PAGE_NUMBER = /^(?:(?:page|seite|p\.)\s*)?[-– ]*(?:\d{1,4}|[ivx]{1,5})[-– ]*(?:(?:of|von|\/)\s*\d+)?$/i;

/** Whether a line is the first or last row of a table: the next two have its columns, and follow at an even pace. */
function isRow(page: Fragment[], [own = 0, next = 0, third = 0]: number[]): boolean {
  const cellsAt = (baseline: number) => page.filter(({ y }) => Math.round(y) === baseline);
  const cells = cellsAt(own);
  const isUnder = (one: Fragment, cell: Fragment) => cell.left < one.right + 6 && cell.right > one.left - 6;
  const fits = (row: Fragment[]) =>
    row.length >= Math.max(2, cells.length - 1) &&
    row.every((one) => cells.filter((cell) => isUnder(one, cell)).length === 1) &&
    cells.every((cell) => row.filter((one) => isUnder(one, cell)).length <= 1);
  const isEven = Math.abs(next - own) < Math.abs(third - next) * 1.6;
  return cells.length > 1 && fits(cellsAt(next)) && (third === 0 || (isEven && fits(cellsAt(third))));
}

/** The one or two lines at a page's top and foot that stand apart from its text. */
function outskirts(page: Fragment[], bodySize: number): Fragment[] {
  const baselines = [...new Set(page.map(({ y }) => Math.round(y)))].sort((a, b) => a - b);
  return [baselines, baselines.toReversed()].flatMap((inwards) => {
    const [edge = 0] = inwards;
    const gapAt = inwards.slice(0, 3).findIndex((y, index) => Math.abs((inwards[index + 1] ?? y) - y) > bodySize * 1.7);
    const reach = Math.abs((inwards[gapAt] ?? edge) - edge);
    return gapAt < 0 || isRow(page, inwards.slice(gapAt))
      ? []
      : page.filter(({ y, size }) => Math.abs(y - edge) <= reach + 1 && size < bodySize * 1.15);
  });
}

/** Takes out page numbers, and the headers and footers that recur at the same height. */
export function withoutFurniture(pages: Fragment[][], bodySize: number): Fragment[][] {
  const candidates = pages.map((page) => outskirts(page, bodySize));
  const seen = Map.groupBy(
    candidates.flatMap((fragments, page) => fragments.map((fragment) => ({ fragment, page }))),
    ({ fragment }) => `${Math.round(fragment.y / 4)} ${fragment.text.replace(/\d+/g, "0")}`,
  );
  const furniture = new Set<Fragment>();
  for (const group of seen.values()) {
    const recurs = new Set(group.map(({ page }) => page)).size >= Math.max(2, Math.min(3, pages.length));
    // Sentences that differ in a figure are facts, however alike they look.
    const sentences = group.some(({ fragment: { text } }) => /[.。]$/.test(text) && text !== group[0]?.fragment.text);
    for (const { fragment, page } of group) {
      const beside = candidates[page]?.filter(({ y }) => Math.abs(y - fragment.y) < 2).length ?? 0;
      if (beside > 3) continue;
      if (
        (recurs && !sentences && /\p{L}/u.test(fragment.text)) ||
        (PAGE_NUMBER.test(fragment.text) && (beside === 1 || recurs))
      )
        furniture.add(fragment);
    }
  }
  return pages.map((page) =>
    page.every((one) => furniture.has(one)) ? page : page.filter((one) => !furniture.has(one)),
  );
}
