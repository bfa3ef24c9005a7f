import { fileURLToPath } from "node:url";
import { getDocument } from "pdfjs-dist/legacy/build/pdf.mjs";
import { LIBRARY_LIMITS } from "#lib/domain/library/library";
import { Problem } from "#lib/domain/problem";
import { plural } from "#lib/domain/text/plural";
import type { Reading, SourceFile } from "../../block";
import { tidy } from "../inline-text";
import { commonest, type Fragment, fragmentsOf } from "./fragments";
import { withoutFurniture } from "./furniture";
import { isJustified, lineJoiner } from "./hyphens";
import { type Line, linesOf } from "./lines";
import { pdfBlocks } from "./paragraphs";

const OCR = "Run it through OCR (text recognition), and add the result.";
const RUBY = /^[\u3040-\u30ff\s]+$/;

const assets = (folder: string) => fileURLToPath(new URL(`${folder}/`, import.meta.resolve("pdfjs-dist/package.json")));

async function extract(bytes: Uint8Array): Promise<{ pages: Fragment[][]; title: string }> {
  const task = getDocument({
    data: new Uint8Array(bytes),
    // Chinese, Japanese and Korean fonts name their characters through these tables.
    cMapUrl: assets("cmaps"),
    standardFontDataUrl: assets("standard_fonts"),
    isEvalSupported: false,
    verbosity: 0,
  });
  try {
    const pdf = await task.promise.catch((error: Error) => {
      throw new Problem(
        "unreadable",
        error.name === "PasswordException"
          ? "It is protected by a password. Save a copy without one, and add that."
          : "It is damaged, or not a PDF. Export or download it again.",
      );
    });
    if (pdf.numPages > LIBRARY_LIMITS.pdfPages) {
      const limit = LIBRARY_LIMITS.pdfPages.toLocaleString("en");
      throw new Problem("too-large", `It has ${plural(pdf.numPages, "page")}, and the limit is ${limit}. Split it.`);
    }
    const pages: Fragment[][] = [];
    for (let number = 1; number <= pdf.numPages; number++) {
      const page = await pdf.getPage(number);
      pages.push(fragmentsOf(await page.getTextContent()));
      page.cleanup();
    }
    const { Title } = (await pdf.getMetadata()).info as { Title?: unknown };
    return { pages, title: typeof Title === "string" ? tidy(Title) : "" };
  } finally {
    await task.destroy();
  }
}

/** The usual distance between the lines of a paragraph, in ems. */
function leadingOf(lines: Line[], size: number): number {
  const wrapped = lines.flatMap((line, index) => {
    const gap = ((lines[index + 1]?.y ?? 0) - line.y) / size;
    const full = line.right > line.margin - size * 6 && !/[.:。]$/.test(line.text) && line.parts.length === 1;
    return full && gap > 0.8 && gap < 2.6 ? [{ text: line.text, gap: Math.round(gap * 20) / 20 }] : [];
  });
  return commonest(wrapped, ({ gap }) => gap) ?? 1.25;
}

function checkText(pages: Fragment[][]): void {
  const text = pages
    .flat()
    .map((fragment) => fragment.text)
    .join("");
  // A scanner may stamp its name or a page number on each picture.
  const distinct = new Set(pages.flat().map((fragment) => fragment.text.replace(/[\d\s]/g, "")));
  const stamped = pages.length > 2 && [...distinct].join("").length < 30 && pages.every((page) => page.length < 6);
  if (stamped || !(/[\p{L}\p{Co}\p{Cc}]/u.test(text) || pages.some((page) => page.length >= 6))) {
    throw new Problem("unreadable", `It has no text, only images: it is probably a scan. ${OCR}`);
  }
  if ((text.match(/[\p{Co}\p{Cc}\ufffd]/gu)?.length ?? 0) > text.length * 0.3) {
    throw new Problem(
      "unreadable",
      `Its fonts do not say which letters they show, so no text can be taken from it. ${OCR}`,
    );
  }
}

export async function readPdf({ bytes }: SourceFile): Promise<Reading[]> {
  const { pages: drawn, title } = await extract(bytes);
  checkText(drawn);
  const fragments = drawn.flat();
  const size = commonest(fragments, (fragment) => Math.round(fragment.size * 10) / 10) ?? 10;
  const kept = withoutFurniture(drawn, size);
  const join = lineJoiner(
    kept.flat().map(({ text }) => text),
    isJustified(kept.flat()),
  );
  const pages = kept.map((page) =>
    linesOf(
      page.filter((fragment) => fragment.size > size * 0.6 || !RUBY.test(fragment.text)),
      join,
    ),
  );
  const lines = pages.flat();
  const blocks = pdfBlocks(pages, {
    size,
    font:
      commonest(
        fragments.filter(({ font }) => font),
        ({ font }) => font,
      ) ?? "",
    fixedWidth: commonest(fragments, ({ fixedWidth }) => fixedWidth) ?? false,
    leading: leadingOf(lines, size),
    join,
  });
  const blank = drawn.flatMap((page, index) => (page.length ? [] : [index + 1]));
  const listed = `${blank.slice(0, 8).join(", ")}${blank.length > 8 ? ", …" : ""}`;
  const warnings = blank.length
    ? [`No text was found on ${plural(blank.length, "page")} (${listed}): blank, or scanned.`]
    : [];
  // The title in a PDF's properties is often a file's or a template's name, so it counts only if the text has it too.
  const opening = blocks.slice(0, 20).map(({ text }) => text.toLowerCase());
  return [
    {
      blocks,
      warnings,
      title: title && opening.some((text) => text.includes(title.toLowerCase())) ? title : undefined,
    },
  ];
}
