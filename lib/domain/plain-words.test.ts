import { expect, test } from "vitest";
import { Problem } from "./problem";

const shown = (message: string) => new Problem("unavailable", message).message;

test.each([
  [
    "Could not write a.md: EACCES: permission denied, open '/srv/a b.md'",
    "Could not write a.md: permission was refused",
  ],
  ["The model server failed (UND_ERR_SOCKET).", "The model server failed (the connection broke)."],
  ["Cannot open it: SQLITE_IOERR_WRITE.", "Cannot open it: the database could not be read or written."],
  ["The site answered with status 404.", "The site answered with status 404 (nothing is at that address)."],
  ["No download: it answered 503", "No download: it answered 503 (the fault is on its side)"],
])("no problem shows a code or a bare status: %s", (message, expected) => {
  expect(shown(message)).toBe(expected);
  expect(shown(expected)).toBe(expected);
});

test.each([
  "The sources do not cover “ENOENT and status 404”.",
  "errors/ECONNRESET was left out, and so was ENOENT.md.",
  "Set STORMDESK_DATA, or add a DOCX: a file from Word.",
])("a person's own words stay: %s", (message) => {
  expect(shown(message)).toBe(message);
});
