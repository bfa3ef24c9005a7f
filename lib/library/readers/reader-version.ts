/** Raise it whenever a file may read or be cut differently, so that a sync reads unchanged files again. */
export const READER_VERSION = 3;
