/** The first that fits is taken, so the families of codes come last. */
const FAULTS: [code: RegExp, words: string][] = [
  [/^ENOENT$/, "there is no such file or folder"],
  [/^(EACCES|EPERM)$/, "permission was refused"],
  [/^EISDIR$/, "it is a folder"],
  [/^ENOTDIR$/, "part of the path is a file"],
  [/^(EROFS|SQLITE_READONLY)/, "the disk is read-only"],
  [/^(ENOSPC|EDQUOT|SQLITE_FULL)$/, "the disk is full"],
  [/^E[MN]FILE$/, "too many files are open"],
  [/^(EBUSY|SQLITE_BUSY|SQLITE_LOCKED)/, "another program is using it"],
  [/^EADDRNOTAVAIL$/, "this machine has no such address"],
  [/^ECONNREFUSED$/, "the connection was refused"],
  [/^(ENOTFOUND|EAI_AGAIN)$/, "the host name was not found"],
  [/^(ETIMEDOUT|UND_ERR_\w+_TIMEOUT)$/, "no answer came in time"],
  [/^E(HOST|NET)UNREACH$/, "there is no route to it"],
  [/^(ECONNRESET|ECONNABORTED|EPIPE|UND_ERR_\w+)$/, "the connection broke"],
  [/^(ERR_SSL_|ERR_TLS_|CERT_)/, "no secure connection could be made"],
  [/^SQLITE_/, "the database could not be read or written"],
];

function meaningOf(status: number): string {
  if (status === 401 || status === 403) return "access was refused";
  if (status === 404 || status === 410) return "nothing is at that address";
  if (status === 429) return "too many requests were made";
  return status >= 500 ? "the fault is on its side" : "it did not take the request";
}

// What is quoted, a path or an address came from a person or a source, and stays as it is.
const PARTS =
  /“[^”]*”|"[^"]*"|(?<!\S)[^\s/\\]*[/\\]\S*|(?<![\w.-])([A-Z][A-Z_]{3,})(?![\w-]|\.\w)(?:: [a-z][a-z -]*(?:, [a-z]+(?: '[^']*')?)?)?|(?<!\()\b(?:status|answered) ([45]\d\d)\b(?! \()/g;

/** Puts words in the place of a system's error codes, and beside a bare HTTP status. */
export function inPlainWords(message: string): string {
  return message.replace(PARTS, (found, code?: string, status?: string) => {
    if (status) return `${found} (${meaningOf(Number(status))})`;
    return FAULTS.find(([pattern]) => pattern.test(code ?? ""))?.[1] ?? found;
  });
}
