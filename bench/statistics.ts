export const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))] ?? Number.NaN;
}
