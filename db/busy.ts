export const DATABASE_BUSY =
  "The database is busy: another program has kept it locked. Nothing stored is lost. Close that program, or try again shortly.";

export function isBusy(error: unknown): boolean {
  return (
    error instanceof Error && (("code" in error && /^SQLITE_BUSY/.test(String(error.code))) || isBusy(error.cause))
  );
}
