import { fileURLToPath } from "node:url";
import { getDocument } from "pdfjs-dist/legacy/build/pdf.mjs";
import sharp from "sharp";
import { renderPage } from "#lib/library/readers/scans/pdf-pages";
import { type Drawn, pdfOf } from "./files";

/** A page as a scanner would give it: a JPEG at 150 dots an inch, turned by `angle` degrees. */
export async function scanOf(page: Drawn[], angle = 0): Promise<Buffer> {
  const fonts = fileURLToPath(new URL("standard_fonts/", import.meta.resolve("pdfjs-dist/package.json")));
  const pdf = await getDocument({ data: new Uint8Array(pdfOf([page])), standardFontDataUrl: fonts, verbosity: 0 })
    .promise;
  const png = await (await renderPage(pdf, 1, 1650)).png({ compressionLevel: 1 }).toBuffer();
  await pdf.destroy();
  return sharp(png).rotate(angle, { background: "white" }).flatten({ background: "white" }).jpeg().toBuffer();
}

/** A PDF whose pages have a line of text, a picture that fills them, or both. */
export async function pdfWithScans(pages: { text?: string; jpeg?: Buffer }[]): Promise<Uint8Array> {
  const stream = (entries: string, body: string) =>
    `<< ${entries} /Length ${body.length} >>\nstream\n${body}\nendstream`;
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, at) => `${4 + at * 3} 0 R`).join(" ")}] >>`,
    "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
  ];
  for (const { text, jpeg } of pages) {
    const own = objects.length + 1;
    const { width, height } = jpeg ? await sharp(jpeg).metadata() : { width: 0, height: 0 };
    const resources = `<< /Font << /F 3 0 R >> /XObject << /I ${own + 2} 0 R >> >>`;
    const image = `/Subtype /Image /Width ${width} /Height ${height} /ColorSpace /DeviceRGB /BitsPerComponent 8`;
    objects.push(
      `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Resources ${resources} /Contents ${own + 1} 0 R >>`,
      stream(
        "",
        `${jpeg ? "q 612 0 0 792 0 0 cm /I Do Q" : ""} ${text ? `BT /F 11 Tf 72 300 Td (${text}) Tj ET` : ""}`,
      ),
      stream(`${image} /Filter /DCTDecode`, jpeg?.toString("latin1") ?? ""),
    );
  }
  const body = objects.map((object, at) => `${at + 1} 0 obj\n${object}\nendobj\n`).join("");
  return Buffer.from(`%PDF-1.4\n${body}trailer\n<< /Root 1 0 R >>\n%%EOF`, "latin1");
}
