import type { Scored } from "#db/search/search-lookup";
import { bestOf } from "./best-of";
import { dot, type PackedVector } from "./vectors";

/** Up to this many vectors are all compared in full. Of more, this many are chosen by their signs first. */
const EXACT_UP_TO = 4000;

function signsOf(values: ArrayLike<number>): Int32Array {
  const signs = new Int32Array(Math.ceil(values.length / 32));
  for (let at = 0; at < values.length; at++)
    if ((values[at] ?? 0) > 0) signs[at >> 5] = (signs[at >> 5] ?? 0) | (1 << at);
  return signs;
}

function bitCount(word: number): number {
  const twos = word - ((word >>> 1) & 0x55555555);
  const fours = (twos & 0x33333333) + ((twos >>> 2) & 0x33333333);
  return Math.imul((fours + (fours >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

function grown<Values extends Int8Array | Int32Array>(values: Values, larger: Values): Values {
  larger.set(values);
  return larger;
}

/** One encoder's vectors for one collection, packed side by side in memory. */
export class VectorSet {
  private readonly places = new Map<number, number>();
  private readonly rows: number[] = [];
  private readonly scales: number[] = [];
  private values = new Int8Array();
  private signs = new Int32Array();
  private width = 0;

  has(row: number): boolean {
    return this.places.has(row);
  }

  add(row: number, { values, scale }: PackedVector): void {
    const place = this.rows.length;
    const signs = signsOf(values);
    this.width = values.length;
    if ((place + 1) * this.width > this.values.length) {
      const room = Math.ceil(place * 1.5) + 64;
      this.values = grown(this.values, new Int8Array(room * this.width));
      this.signs = grown(this.signs, new Int32Array(room * signs.length));
    }
    this.values.set(values, place * this.width);
    this.signs.set(signs, place * signs.length);
    this.places.set(row, place);
    this.rows.push(row);
    this.scales.push(scale);
  }

  keepOnly(rows: ReadonlySet<number>): void {
    const words = Math.ceil(this.width / 32);
    for (const [row, place] of this.places) {
      if (rows.has(row)) continue;
      // The last vector moves into the gap.
      const last = this.rows.length - 1;
      const moved = this.rows[last] ?? row;
      this.values.copyWithin(place * this.width, last * this.width, (last + 1) * this.width);
      this.signs.copyWithin(place * words, last * words, (last + 1) * words);
      this.rows[place] = moved;
      this.scales[place] = this.scales[last] ?? 0;
      this.places.set(moved, place);
      this.places.delete(row);
      this.rows.pop();
      this.scales.pop();
    }
  }

  vector(row: number): PackedVector | null {
    const place = this.places.get(row);
    if (place === undefined) return null;
    return {
      values: this.values.subarray(place * this.width, (place + 1) * this.width),
      scale: this.scales[place] ?? 0,
    };
  }

  cosine(row: number, query: Float32Array): number | null {
    const vector = this.vector(row);
    return vector && dot(query, vector.values) * vector.scale;
  }

  nearest(query: Float32Array, limit: number): Scored[] {
    const rows = this.rows.length > EXACT_UP_TO ? this.likeliest(query) : this.rows;
    return bestOf(rows, (row) => this.cosine(row, query) ?? 0, limit);
  }

  /** The rows whose components differ least often in sign from the query's. */
  private likeliest(query: Float32Array): number[] {
    const wanted = signsOf(query);
    const { signs, rows } = this;
    const distances = new Uint16Array(rows.length);
    const counts = new Uint32Array(this.width + 1);
    for (let place = 0, from = 0; place < rows.length; place++) {
      let distance = 0;
      for (let word = 0; word < wanted.length; word++) distance += bitCount((wanted[word] ?? 0) ^ (signs[from++] ?? 0));
      distances[place] = distance;
      counts[distance] = (counts[distance] ?? 0) + 1;
    }
    let farthest = -1;
    for (let taken = 0; taken < EXACT_UP_TO; ) taken += counts[++farthest] ?? 0;
    return rows.filter((_, place) => (distances[place] ?? 0) <= farthest);
  }
}
