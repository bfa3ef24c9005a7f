import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { strToU8, zipSync } from "fflate";

export type Files = Record<string, string | Uint8Array>;

export function zipOf(files: Files): Uint8Array {
  return zipSync(
    Object.fromEntries(
      Object.entries(files).map(([name, held]) => [name, typeof held === "string" ? strToU8(held) : held]),
    ),
  );
}

/** Writes files below a folder, and returns the folder. */
export function writeFiles(folder: string, files: Files): string {
  for (const [name, held] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), held);
  }
  return folder;
}

/** Text at a place, in points from the page's top left. */
export type Drawn = [x: number, y: number, text: string, size?: number];

/** A PDF that draws each page's text in the order given. A page without any is a picture, as in a scan. */
export function pdfOf(pages: Drawn[][], { locked = false, paths = "" } = {}): Uint8Array {
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, index) => `${4 + 2 * index} 0 R`).join(" ")}] >>`,
    "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>",
    ...pages.flatMap((page, index) => {
      const texts = page.map(
        ([x, y, text, size = 10]) => `BT /F ${size} Tf ${x} ${792 - y} Td (${text.replace(/[()\\]/g, "\\$&")}) Tj ET`,
      );
      const stream = [...texts, paths].join("\n").trim() || "612 0 0 792 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI";
      return [
        `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Resources << /Font << /F 3 0 R >> >> /Contents ${5 + 2 * index} 0 R >>`,
        `<< /Length ${stream.length} >>\nstream\n${stream}\nendstream`,
      ];
    }),
  ];
  let file = "%PDF-1.4\n";
  const offsets = objects.map((object, index) => {
    const offset = file.length;
    file += `${index + 1} 0 obj\n${object}\nendobj\n`;
    return `${String(offset).padStart(10, "0")} 00000 n \n`;
  });
  const key = `<${"ab".repeat(32)}>`;
  const lock = locked ? `/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O ${key} /U ${key} >> /ID [${key} ${key}]` : "";
  const size = objects.length + 1;
  const table = `xref\n0 ${size}\n0000000000 65535 f \n${offsets.join("")}`;
  return Buffer.from(
    `${file}${table}trailer\n<< /Size ${size} /Root 1 0 R ${lock} >>\nstartxref\n${file.length}\n%%EOF`,
    "latin1",
  );
}

/** Forty pages with a running header and page numbers, and one fact on page 31. */
export function longPdf(fact: string): Uint8Array {
  const filler = (page: number, line: number) => `Rack ${page} has shelf ${line}, which holds spare cables and fans.`;
  return pdfOf(
    Array.from({ length: 40 }, (_, index): Drawn[] => [
      [72, 40, "Operations manual"],
      ...[1, 2, 3].map(
        (line): Drawn => [72, 80 + 24 * line, index === 30 && line === 2 ? fact : filler(index + 1, line)],
      ),
      [300, 760, String(index + 1)],
    ]),
  );
}

/** A file as a reader is handed it. */
export const sourceFile = (name: string, held: string | Uint8Array): { name: string; bytes: Uint8Array } => ({
  name,
  bytes: typeof held === "string" ? strToU8(held) : held,
});
