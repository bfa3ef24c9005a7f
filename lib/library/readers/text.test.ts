import { expect, test } from "vitest";
import { linesOf } from "#e2e/fakes/reading";

test("wrapped lines are joined, and lists and underlined headings are found", async () => {
  const source = `Backups\n=======\n\nWe keep a copy of every database that you run with us for\n30 days, in two regions.\n\n1. Open the page.\n2) Choose a day\n   and a region.\n   - Paris\nOwner: Operations\nReviewed: yearly`;
  expect(await linesOf("a.txt", source)).toEqual([
    "Backups",
    "We keep a copy of every database that you run with us for 30 days, in two regions.",
    "1. Open the page.",
    "2. Choose a day and a region.",
    "  - Paris",
    "Owner: Operations",
    "Reviewed: yearly",
  ]);
});

const TEXT = "Die Gebühr für größere Pläne beträgt 5 €.\r\n\r\nKündigen Sie “jederzeit”.";
const WINDOWS: Record<string, string> = { "€": "\x80", "“": "\x93", "”": "\x94" };

test.each([
  ["UTF-8 with a mark", Buffer.from(`\ufeff${TEXT}`)],
  ["UTF-16", Buffer.from(`\ufeff${TEXT}`, "utf16le")],
  ["UTF-16, big-endian and unmarked", Buffer.from(TEXT, "utf16le").swap16()],
  [
    "Windows-1252",
    Buffer.from(
      TEXT.replace(/[€“”]/g, (sign) => WINDOWS[sign] ?? ""),
      "latin1",
    ),
  ],
  ["decomposed accents and old Mac line ends", Buffer.from(TEXT.normalize("NFD").replaceAll("\n", ""))],
])("%s reads like plain UTF-8", async (_, bytes) => {
  expect(await linesOf("a.txt", bytes)).toEqual(TEXT.split("\r\n\r\n"));
});

test.each(["Café", "Größe und Gebühr", "解約後はデータを保持します。"])(
  "a stray byte after %s loses one character",
  async (text) => {
    const bytes = Buffer.concat([Buffer.from(`${text} `), Uint8Array.of(0x92), Buffer.from(" end")]);
    expect(await linesOf("a.txt", bytes)).toEqual([`${text} \ufffd end`]);
  },
);

test.each(["Café", "naïve", "Voilà, déjà vu à Noël.", "It costs £5."])("%s is enough to read", async (text) => {
  for (const encoding of ["latin1", "utf8", "utf16le"] as const) {
    expect(await linesOf("a.txt", Buffer.from(text, encoding))).toEqual([text]);
  }
});

test("a line that is wrapped at a hyphen goes on without a space", async () => {
  expect(await linesOf("a.txt", "A two-\nstep check, pre-\nand post-sale.")).toEqual([
    "A two-step check, pre- and post-sale.",
  ]);
});

test("a terminal's colour codes go", async () => {
  expect(await linesOf("a.txt", "All \u001b[1;32mpassed\u001b[0m.")).toEqual(["All passed."]);
});

test("Shift JIS is recognised", async () => {
  const bytes = Buffer.from("89f096f18ce382cd8366815b835e82f095db8e9d82b582dc82b78142".repeat(2), "hex");
  expect(await linesOf("a.txt", bytes)).toEqual(["解約後はデータを保持します。".repeat(2)]);
});

test.each<[string, string | Uint8Array, RegExp]>([
  ["a.txt", "", /empty/],
  ["a.txt", " \n\n", /empty/],
  ["a.txt", Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 0, 0, 0, 13, 1), /not a text file/],
  ["a.doc", "x", /Save the file as \.docx/],
  ["a.mp4", "x", /cannot be read/],
  ["a.png", "x", /damaged, or not a picture/],
])("%s holding %j is refused", async (name, held, cause) => {
  await expect(linesOf(name, held)).rejects.toThrow(cause);
});
