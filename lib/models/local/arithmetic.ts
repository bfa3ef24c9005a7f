/** Raised whenever the same weights give other outputs for the same input. */
export const ARITHMETIC = 2;
