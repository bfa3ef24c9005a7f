/** A unit vector in a quarter of the space: `values[i] * scale` is its component. */
export type PackedVector = { values: Int8Array; scale: number };

export function dot(a: ArrayLike<number>, b: ArrayLike<number>): number {
  let sum = 0;
  for (let at = 0; at < a.length; at++) sum += (a[at] ?? 0) * (b[at] ?? 0);
  return sum;
}

/** A 32-bit scale, then a byte for each component. */
export function pack(vector: Float32Array): Buffer {
  const scale = Math.max(...vector.map(Math.abs)) / 127 || 1;
  const bytes = Buffer.alloc(4 + vector.length);
  bytes.writeFloatLE(scale);
  for (const [at, value] of vector.entries()) bytes.writeInt8(Math.round(value / scale), 4 + at);
  return bytes;
}

export function unpack(bytes: Buffer): PackedVector {
  return { scale: bytes.readFloatLE(), values: new Int8Array(bytes.buffer, bytes.byteOffset + 4, bytes.length - 4) };
}
