import { MARKER_ALONE, withCellsJoined } from "./cells";
import { commonest, type Fragment } from "./fragments";
import type { JoinLines } from "./hyphens";

/** What stands side by side in one column of a page. `margin` is where that column ends on the right. */
export type Line = Fragment & { parts: Fragment[]; margin: number };

const widthOf = (fragments: Fragment[]) =>
  rightOf(fragments) - fragments.reduce((least, { left }) => Math.min(least, left), Infinity);
const rightOf = (fragments: Fragment[]) => fragments.reduce((most, { right }) => Math.max(most, right), -Infinity);

function toLines(fragments: Fragment[], join: JoinLines): Line[] {
  const rows: Fragment[][] = [];
  for (const fragment of withCellsJoined(fragments, join).sort((a, b) => a.y - b.y)) {
    const first = rows.at(-1)?.[0];
    if (first && fragment.y - first.y < Math.max(first.size, fragment.size) * 0.45) rows.at(-1)?.push(fragment);
    else rows.push([fragment]);
  }
  const margin = rightOf(fragments);
  return rows.map((row) => {
    const parts: Fragment[] = [];
    for (const part of row.toSorted((a, b) => a.left - b.left)) {
      const last = parts.at(-1);
      const gap = last ? (part.left - last.right) / part.size : Infinity;
      // A bullet or a number belongs to the text after it, and is not a cell.
      const marks = last && parts.length === 1 && row.length === 2 && MARKER_ALONE.test(last.text) && gap < 2.5;
      if (!last || part.height || (gap > 0.4 && !marks)) parts.push(part);
      else
        parts[parts.length - 1] = {
          ...part,
          left: last.left,
          text: `${last.text}${gap > 0.14 ? " " : ""}${part.text}`,
        };
    }
    const main = commonest(parts, (part) => part) as Fragment;
    const text = parts.map((part) => part.text).join(" ");
    return { ...main, text, left: parts[0]?.left ?? 0, right: rightOf(parts), parts, margin };
  });
}

/** Running text fills its column line after line, which the cells of a table do not. */
function flows(fragments: Fragment[]): boolean {
  const long = fragments.filter(({ left, right, size }) => right - left > size * 10);
  const widths = long.map(({ left, right }) => right - left).sort((a, b) => a - b);
  const full = widths.filter((width) => width > (widths[Math.floor(widths.length * 0.75)] ?? 0) * 0.8);
  return full.length >= 3 && full.length >= fragments.length * 0.3;
}

/** The stretches of a page between the lines that run across `x`, and those lines, from the top. */
function bandsAt(fragments: Fragment[], x: number): { across: boolean; fragments: Fragment[] }[] {
  const crossing = fragments.filter(({ left, right }) => left < x && right > x);
  const bands: { across: boolean; fragments: Fragment[] }[] = [];
  for (const fragment of fragments.toSorted((a, b) => a.y - b.y)) {
    const across = crossing.some(({ y }) => Math.abs(y - fragment.y) < fragment.size * 0.45);
    if (bands.at(-1)?.across === across) bands.at(-1)?.fragments.push(fragment);
    else bands.push({ across, fragments: [fragment] });
  }
  return bands;
}

/** Two columns of prose are drawn one after the other, or line by line; a table is drawn cell by cell. */
function areColumns(band: Fragment[], x: number, drawn: Map<Fragment, number>): boolean {
  const [left, right] = [band.filter((one) => one.left < x), band.filter((one) => one.left >= x)];
  const inOrder = band.toSorted((a, b) => (drawn.get(a) ?? 0) - (drawn.get(b) ?? 0));
  const turns = inOrder.filter(
    (one, index) => index > 0 && one.left >= x && (inOrder[index - 1]?.left ?? x) < x,
  ).length;
  if (turns <= 2) return flows(left) && right.some(({ left, right, size }) => right - left > size * 10);
  const runsOn = (side: Fragment[]) => side.filter(({ text }) => /^\p{Ll}/u.test(text)).length > side.length * 0.6;
  return turns >= right.length * 0.8 && flows(left) && flows(right) && runsOn(left) && runsOn(right);
}

/** A page's lines in reading order: down each column, between whatever runs across the columns. */
export function linesOf(fragments: Fragment[], join: JoinLines, depth = 0): Line[] {
  if (depth > 3 || fragments.length > 3000) return toLines(fragments, join);
  const drawn = new Map(fragments.map((fragment, index) => [fragment, index]));
  const start = rightOf(fragments) - widthOf(fragments);
  const edges = Map.groupBy(
    fragments.filter(({ left, right, size }) => left > start + size * 10 && right - left > size * 10),
    ({ left }) => Math.floor(left) - 2,
  );
  for (const [x, starting] of [...edges].sort((a, b) => a[0] - b[0])) {
    if (starting.length < 2) continue;
    const bands = bandsAt(fragments, x).map((band) => ({
      ...band,
      split: !band.across && areColumns(band.fragments, x, drawn),
    }));
    if (!bands.some(({ split }) => split)) continue;
    const regions: Fragment[][] = [[]];
    for (const band of bands) {
      if (!band.split) regions.at(-1)?.push(...band.fragments);
      else
        regions.push(
          band.fragments.filter(({ left }) => left < x),
          band.fragments.filter(({ left }) => left >= x),
          [],
        );
    }
    return regions.flatMap((region) =>
      linesOf(
        region.toSorted((a, b) => (drawn.get(a) ?? 0) - (drawn.get(b) ?? 0)),
        join,
        depth + 1,
      ),
    );
  }
  return toLines(fragments, join);
}
